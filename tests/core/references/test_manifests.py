import pytest


@pytest.mark.parametrize(
    ("name", "text", "uses"),
    [
        ("package.json", '{"dependencies": {"pg": "8", "typescript": "5"}}', "TypeScript, with pg"),
        ("package.json", '{"dependencies": 3, "description": []}', "JavaScript"),
        ("composer.json", '{"require": {"php": "8", "twig/twig": "3"}}', "PHP, with twig/twig"),
        ("pyproject.toml", '[project]\ndependencies = ["rich[all]>=1"]', "Python, with rich"),
        ("pyproject.toml", '[tool.poetry.dependencies]\npython="3"\nrich="1"', "Python, with rich"),
        (
            "requirements.txt",
            "# pins\n-r base.txt\nrich==1\ngit+https://a.test",
            "Python, with rich",
        ),
        ("Cargo.toml", '[dependencies]\nserde = "1"', "Rust, with serde"),
        (
            "go.mod",
            "require (\n\ta.test/chi/v5 v5.0.0\n\ta.test/sys v1.0.0 // indirect\n)",
            "Go, with chi",
        ),
        ("Gemfile", "gem 'pg'\ngroup :test do\n  gem 'rspec'\nend", "Ruby, with pg"),
        (
            "pom.xml",
            "<project><dependencies><dependency><artifactId>guava</artifactId></dependency>"
            "</dependencies></project>",
            "Java, with guava",
        ),
        ("build.gradle", "implementation 'com.google:guava:1'", "Java, with guava"),
        ("pubspec.yaml", "dependencies:\n  http: ^1\ndev_dependencies:\n  a: 1", "Dart, with http"),
    ],
)
def test_a_manifest_gives_its_language_and_dependencies(read, name, text, uses):
    assert read(name, text) == [f"The project uses {uses}."]


def test_a_framework_is_named_first_and_gives_the_platform(read):
    text = '{"description": "予約を管理する", "dependencies": {"pg": "8", "express": "4"}}'
    assert read("package.json", text) == [
        "予約を管理する",
        "The project uses JavaScript, with express and pg.",
        "The project is a web service, built on express.",
    ]
