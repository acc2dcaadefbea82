import pytest

DUMP = """
-- the owner's tables; CREATE TABLE ghost (a INT);
CREATE TABLE IF NOT EXISTS public."Pets" (
  id SERIAL, "full name" TEXT DEFAULT 'a, (b', fee DECIMAL(5, 2), key VARCHAR(9), old INT,
  PRIMARY KEY (id), CONSTRAINT positive CHECK (fee > 0)
);
INSERT INTO "Pets" VALUES (1, 'it''s; CREATE TABLE leak (x INT)');
ALTER TABLE "Pets" ADD COLUMN born DATE, DROP COLUMN old, ADD CONSTRAINT u UNIQUE (id);
alter table visits add vet text;
CREATE TABLE `fees` (`id` int(11) AUTO_INCREMENT, KEY by_id (id)) ENGINE=InnoDB;
CREATE TABLE [dbo].[Vets] ([Id] [int] IDENTITY(1,1) NOT NULL)
GO
"""


def test_sql_gives_columns_and_no_constraints_or_rows(read):
    assert read("dump.sql", DUMP) == [
        "The Pets table has the columns id, full name, fee, key and born.",
        "The visits table gains the column vet.",
        "The fees table has the column id.",
        "The Vets table has the column Id.",
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '[{"name": "Rex"}, {"name": "Tom", "age": 3}]'),
        ("a.json", '{"name": "Rex", "age": 3}'),
        ("a.json", '{"Rex": {"name": "R", "age": 1}, "Tom": {"name": "T", "age": 2}}'),
        ("a.json", '{"ann@a.test": {"name": "Rex", "age": 3}}'),
        ("a.json", '{"$schema": "x", "properties": {"name": {}, "age": {}}}'),
        ("a.jsonl", '{"name": "Rex"}\n\n{"age": 3}\n'),
    ],
)
def test_json_gives_field_names_and_no_values_or_ids(read, name, text):
    assert read(name, text) == [f"{name} has the fields name and age."]


def test_an_api_description_gives_its_schemas(read):
    text = '{"openapi": "3.1", "components": {"schemas": {"Pet": {"properties": {"name": {}}}}}}'
    assert read("api.json", text) == ["In api.json, Pet has the field name."]


def test_escapes_in_keys_never_reach_the_terminal(read):
    assert read("a.json", r'{"\u001b[31mred": 1}') == ["a.json has the field red."]
