"""Have Spec Kit's own scripts find our export as the current feature.

`make test-spec-kit` installs it and passes the path of `specify`.
"""

import json
from pathlib import Path

from tests import spec_samples as samples
from tests.real_tools.projects import main

SCRIPTS = Path(".specify/scripts/bash")
INIT = """init --here --force --non-interactive --ignore-agent-tools --integration copilot
--script sh""".split()


def planned(project):
    """The spec that `/speckit.plan` would be given."""
    printed = project.run("bash", SCRIPTS / "setup-plan.sh", "--json")
    return Path(json.loads(printed.splitlines()[-1])["FEATURE_SPEC"])


def in_a_fresh_project(project, specify):
    project.run(specify, *INIT)
    path = project.export(samples.full(), "spec-kit")
    assert planned(project) == path, planned(project)
    assert (path.parent / "plan.md").exists()


def before_the_project_is_set_up(project, specify):
    path = project.export(samples.japanese(), "spec-kit")
    project.run(specify, *INIT)
    assert planned(project) == path, planned(project)


def beside_an_older_feature(project, specify):
    project.run(specify, *INIT)
    project.run("bash", SCRIPTS / "create-new-feature.sh", "--json", "Photo albums")
    assert planned(project).parent.name == "001-photo-albums", planned(project)
    state = samples.full()
    path = project.export(state, "spec-kit")
    assert planned(project) == path and path.parent.name.startswith("002-"), planned(project)

    project.run("bash", SCRIPTS / "create-new-feature.sh", "--json", "Dark mode")
    assert project.export(samples.changing(state, "S4", status="removed"), "spec-kit") == path
    assert planned(project) == path, planned(project)


CHECKS = {
    "in a fresh project": in_a_fresh_project,
    "before the project is set up": before_the_project_is_set_up,
    "beside an older feature": beside_an_older_feature,
}

if __name__ == "__main__":
    main(CHECKS, __doc__)
