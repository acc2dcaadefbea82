import pytest

ORDERS = ["orders.csv has the columns id, customer and total."]


@pytest.mark.parametrize(
    "text",
    [
        "id,customer,total",
        'id,customer,total\r\n1,"Lee,\nAnn",9.50\r\n',
        "id;customer;total\n1;Lee, Ann;9,50\n2;Ray, Bob;1,25\n",
        "sep=;\nid;customer;total\n1;Ann;9\n",
        "id\tcustomer\ttotal\n1\tAnn\t9\n",
        "\n\nid, customer ,total,,\n,,,,\n1,Ann,9,,\n",
        "Orders, May\nid,customer,total\n1,Ann,9\n",
        "Orders;;\nExported:;2024-05-01;\n;;\nid;customer;total\n1;Ann;9\n2;;\n",
        ",id,customer,total\n0,1,Ann,9\n1,2,Bob,3\n",
        "“id”,“customer”,“total”\n1,“Lee, Ann”,9\n",
        "id,customer,total\n" + "1,Ann,9\n" * 200_000,
    ],
    ids=range(11),
)
def test_the_header_is_found_however_the_table_was_saved(read, text):
    assert read("orders.csv", text) == ORDERS


@pytest.mark.parametrize(
    "text",
    [
        "1,Ann,9.50\n2,Bob,3\n",
        "Ann,ann@a.test\nBob,bob@a.test\n",
        "Ann Lee,Leeds\nBob Ray,York\n",
        "Ann,open\nBob,open\n",
    ],
)
def test_a_data_row_is_never_quoted_as_a_header(read, text):
    assert read("a.csv", text) == [
        "a.csv seems to have no header row. Add one that names the columns."
    ]


def test_years_can_be_columns(read):
    text = "region,2023,2024\nNorth,5,7\n"
    assert read("a.csv", text) == ["a.csv has the columns region, 2023 and 2024."]


@pytest.mark.parametrize("text", ["pet\towner\nRex\tAnn\n", "pet,owner\nRex,555-0100\n"])
def test_a_table_in_a_text_file_is_not_quoted_as_notes(read, text):
    assert read("a.txt", text) == ["a.txt has the columns pet and owner."]


def test_a_very_wide_table_is_summarised(read):
    (fact,) = read("a.csv", ",".join(f"field_{number}" for number in range(100)))
    assert fact.endswith("field_29 and 70 more.")
