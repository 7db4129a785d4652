"""Projects in the database. A key sees its own and those that are shared, and an admin's sees all."""

import secrets

import msgspec
from psycopg.errors import ForeignKeyViolation

from groundline_contracts.api import Key
from groundline_contracts.errors import GroundlineError, InputError
from groundline_contracts.projects import NewProject, NewScenario, Project, ProjectChange, ScenarioId
from groundline_runtime.storage.database import Pool

_REPORT_KINDS = {"site": "study", "market": "market"}

_VISIBLE = """
SELECT json_build_object(
    'project_id', project_id, 'name', name, 'kind', kind, 'notes', notes, 'shared', shared, 'owner', owner,
    'editable', %(admin)s OR (owner = %(key)s AND %(writer)s), 'updated_at', updated_at,
    'scenarios', ARRAY(
        SELECT json_build_object('scenario_id', scenario_id, 'name', s.name, 'report', report, 'title', title, 'saved_at', saved_at)
        FROM project_scenarios s JOIN reports ON sha256 = report WHERE s.project_id = p.project_id ORDER BY scenario_id))
FROM projects p WHERE (shared OR %(admin)s OR owner = %(key)s) AND project_id = coalesce(%(id)s, project_id)
ORDER BY updated_at DESC"""
_CHANGE = """
UPDATE projects SET name = coalesce(%(name)s, name), notes = coalesce(%(notes)s, notes), shared = coalesce(%(shared)s, shared),
    updated_at = now() WHERE project_id = %(project_id)s"""
_SAVE = """
INSERT INTO project_scenarios (project_id, name, report) VALUES (%(project_id)s, %(name)s, %(report)s)
ON CONFLICT (project_id, name) DO UPDATE SET report = excluded.report, saved_at = now()
WHERE %(replace)s OR project_scenarios.report = excluded.report"""


class Projects:
    def __init__(self, pool: Pool, key: Key) -> None:
        self.pool, self.key = pool, key

    def visible(self, project_id: str | None = None) -> list[Project]:
        """The most recently changed first."""
        scope = self.key.scope
        asked = {"key": self.key.key_id, "admin": scope == "admin", "writer": scope != "read", "id": project_id}
        with self.pool.connection() as connection:
            return [msgspec.convert(project, Project) for (project,) in connection.execute(_VISIBLE, asked)]

    def read(self, project_id: str) -> Project:
        for project in self.visible(project_id):
            return project
        raise InputError("unknown_project", "There is no such project, or its owner has not shared it.")

    def create(self, wanted: NewProject) -> Project:
        project_id = secrets.token_hex(8)
        with self.pool.connection() as connection:
            insert = "INSERT INTO projects (project_id, owner, name, kind, notes) VALUES (%s, %s, %s, %s, %s)"
            connection.execute(insert, [project_id, self.key.key_id, wanted.name, wanted.kind, wanted.notes])
        return self.read(project_id)

    def change(self, wanted: ProjectChange) -> Project:
        self.editable(wanted.project_id)
        with self.pool.connection() as connection:
            connection.execute(_CHANGE, msgspec.structs.asdict(wanted))
        return self.read(wanted.project_id)

    def remove(self, project_id: str) -> Project:
        """Its reports stay, though no longer held against pruning."""
        project = self.editable(project_id)
        with self.pool.connection() as connection:
            connection.execute("DELETE FROM projects WHERE project_id = %s", [project_id])
        return project

    def save_scenario(self, wanted: NewScenario) -> Project:
        project = self.editable(wanted.project_id)
        kind = _REPORT_KINDS[project.kind]
        wrong = InputError("bad_scenario", f"A scenario of a {project.kind} project must be a stored {kind} report.")
        with self.pool.connection() as connection:
            if not connection.execute(
                "SELECT FROM reports WHERE sha256 = %s AND kind = %s", [wanted.report, kind]
            ).rowcount:
                raise wrong
            try:
                saved = connection.execute(_SAVE, msgspec.structs.asdict(wanted)).rowcount
            except ForeignKeyViolation:
                raise wrong from None
        if not saved:
            raise GroundlineError("scenario_exists", f"{project.name} already has a scenario named {wanted.name!r}.")
        return self.change(ProjectChange(project_id=wanted.project_id))

    def remove_scenario(self, wanted: ScenarioId) -> Project:
        self.editable(wanted.project_id)
        with self.pool.connection() as connection:
            delete = "DELETE FROM project_scenarios WHERE project_id = %s AND scenario_id = %s"
            if not connection.execute(delete, [wanted.project_id, wanted.scenario_id]).rowcount:
                raise InputError("unknown_scenario", "That project has no such scenario.")
        return self.change(ProjectChange(project_id=wanted.project_id))

    def editable(self, project_id: str) -> Project:
        if not (project := self.read(project_id)).editable:
            raise InputError("forbidden", "Only the key that made a project, or an admin's, may change it.")
        return project
