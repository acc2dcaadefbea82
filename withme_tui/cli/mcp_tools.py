"""The MCP tools. Each public method is one, and its docstring is what the agent reads."""

from pathlib import Path
from typing import Literal

from withme_tui.cli.mcp_replies import full_reply, short_reply
from withme_tui.core.app import exporting
from withme_tui.core.app.exporting import FormatName
from withme_tui.core.app.report import run_json
from withme_tui.core.app.run import Run
from withme_tui.core.app.session import Session
from withme_tui.core.app.specs import spec_named
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.errors import WithmeError
from withme_tui.core.frozen import Json
from withme_tui.core.history import exports, listings
from withme_tui.core.model.actions import (
    Action,
    Answer,
    Edit,
    Finish,
    Note,
    Reopen,
    Settle,
    Skip,
    WrapUp,
)
from withme_tui.core.model.dimensions import Dimension
from withme_tui.core.model.proposals import Ask, Decide, Offer, Propose
from withme_tui.core.model.statements import Role, Strength
from withme_tui.core.plans.rulings import Ruling
from withme_tui.core.settings import Depth

_STEERING: dict[str, Action] = {
    "skip": Skip(),
    "wrap_up": WrapUp(),
    "finish": Finish(),
    "reopen": Reopen(),
}


class Tools:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        # Kept open, so that a reply to a question that another window has moved past is refused.
        self._sessions: dict[str, Session] = {}
        self._led: set[str] = set()

    def start_interview(
        self, idea: str = "", depth: Depth | None = None, references: tuple[str, ...] = ()
    ) -> Json:
        """Start interviewing the person about something they want to build.

        `idea` is their own description, verbatim; leave it out to have them asked. `depth` allows
        up to 5 (tiny, for a small change), 10 (quick), 20 (standard) or 40 (thorough) questions.
        `references` are files, folders or URLs that they want read first.

        Returns the `session_id`, a `question` and a `brief`. Relay that question, with any
        `quotes`, numbered `choices` and `notices`, or put a better one with ask. Its `ideas` are
        examples to offer, never answers to pick for them.
        """
        session = Session.start(self._workspace, idea, depth)
        if references:
            session.attach(references)
        return self._reply(session)

    def pick_up_spec(self, path: str, depth: Depth | None = None) -> Json:
        """Start from an existing spec file: withme's own, Spec Kit, Kiro or OpenSpec.

        Its requirements keep their numbers, and the interview asks only what they leave open. The
        first `question` has the person confirm what was found.
        """
        return self.start_interview(depth=depth, references=(path,))

    def resume_interview(self, session_id: str | None = None) -> Json:
        """Continue an interview: by id or unique prefix, or else the latest unfinished one.

        Returns where it stands. Relay its `question` to the person and wait for their reply.
        """
        session = Session.resume(self._workspace, session_id)
        self._led.discard(session.state.session_id)
        return self._reply(session)

    def list_interviews(self, limit: int = 20) -> Json:
        """The stored interviews, the latest first, with where each was exported."""
        store = self._workspace.store
        return {
            "interviews": [
                found.model_dump(mode="json")
                | {
                    "exported_to": [
                        str(place.path) for place in exports.places(store, found.session_id)
                    ]
                }
                for found in listings.recent(store, max(1, limit))
            ]
        }

    def ask(
        self,
        session_id: str,
        text: str,
        dimension: Dimension | None = None,
        why: str = "",
        facet: str = "",
        about: tuple[str, ...] = (),
        label: str = "",
        recommendation: str = "",
        recommendation_reason: str = "",
    ) -> Json:
        """Put your own question in place of the one offered, before you say it to the person.

        Ask one thing. `facet` is the id of the open facet that an answer settles; without one, give
        the `dimension`. `about` holds the statements that it follows up. `label` is two to four
        words to stand before a short answer in the spec, such as "Delivery delay". A
        `recommendation` is a sentence that enters the spec, marked as yours, only if they take it.

        Returns the question with its `reward`, and `warnings` if it is weak or premature. It is
        put all the same, and asking again replaces it.
        """
        session = self._leading(session_id)
        action = Ask(
            text=text,
            dimension=dimension,
            why=why,
            facet=facet,
            about=about,
            label=label,
            recommendation=recommendation,
            recommendation_reason=recommendation_reason,
        )
        return short_reply(session, warnings=list(session.act(action).notices))

    def answer(
        self,
        session_id: str,
        text: str = "",
        choice: int | None = None,
        takes_recommendation: bool = False,
        keep_secrets: bool = False,
    ) -> Json:
        """Pass on the person's reply to the current question.

        `text` must be their words verbatim, even "no idea": never answer for them, tidy, summarise
        or translate. If they took one of the question's `choices`, however they put it, give
        `choice` instead, counted from 1, and anything new that they said to add_note. Set
        `takes_recommendation` if their words accept all of yours. A password or key is hidden,
        unless they ask to `keep_secrets`.

        Returns how it was read, the next `question` and a `brief`. Relay that question, with any
        `quotes`, `choices` and `notices`, or ask your own. When `done` is true, export the spec.
        """
        action = Answer(
            text=text,
            choice=choice,
            takes_recommendation=takes_recommendation,
            keep_secrets=keep_secrets,
        )
        return self._act(session_id, action)

    def add_note(self, session_id: str, text: str, keep_secrets: bool = False) -> Json:
        """Record, verbatim, something the person said that the current question did not ask for.

        It also works on a finished interview, as when they change a decision.
        """
        return self._act(session_id, Note(text=text, keep_secrets=keep_secrets))

    def propose(self, session_id: str, proposals: list[Offer]) -> Json:
        """Offer any number of things. The person accepts them together, in the read-back.

        By `kind`, where `statements` holds ids such as S4:
        - requirement: `text` is one standalone sentence to stand for `statements`, with a
          `strength`, a `subject` (its heading) and a `role` if it is no requirement. Cite several
          to merge them, or one in several proposals of this call to split it. It is refused if it
          adds, drops or changes a number, a name, a negation or an "only". `omits` quotes the
          talk that it leaves out on purpose, which the person is shown. A later one replaces it.
        - reading: a `role`, `strength` or `subject` for `statements`, keeping their words.
        - subject: one `subject` for many `statements`.
        - talk: `statements` that tell a builder nothing, such as a joke. They get no line.
        - conflict: two `statements` that cannot both hold, with the reason as `text`. Quote in
          `clashing` the words of each that clash, so that the rest of the loser stays. The person
          is asked at once which holds. Where one change undoes several statements, propose each
          pair with the same reason, and they are asked as one.
        - compatible: the two `statements` of a conflict that withme suspects, when both can hold.
          The person is told in the read-back, and not asked now.
        - title, summary: `text` that says no more than the `statements` it cites.
        - case: `text` is an acceptance test of `statements`, with sample values. At most 15.
        - sample: `text` is a caption, then on new lines how a command, file or report would look.
          At most 3.
        - assumption: `text` is a default for what `statements` leave open. At most 8.
          These five are marked as yours, get no number, and lapse if a cited statement changes.
        - fact: `text` that you found in the file `source`. It enters the spec as background.
        - irrelevant: in `settles`, the open facets that have nothing to do with this project.
        A requirement or a reading may list in `settles` the open facets that it already answers.

        Returns the ids of those `kept`, and the reason for each one `refused`.
        """
        session = self._leading(session_id)
        known = len(session.state.proposals)
        state = session.act(Propose(proposals=tuple(proposals)))
        kept = [
            {"id": p.id, "kind": p.kind, "statements": list(p.statements)}
            for p in state.proposals[known:]
        ]
        return short_reply(session, kept=kept, refused=list(state.notices))

    def decide(self, session_id: str, proposal: str, accept: bool) -> Json:
        """Pass on the person's yes or no to one proposal (P3) or "all". Never decide for them."""
        return self._act(session_id, Decide(proposal=proposal, accept=accept))

    def edit(
        self,
        session_id: str,
        statement: str,
        text: str | None = None,
        role: Role | None = None,
        strength: Strength | None = None,
        subject: str | None = None,
        dimension: Dimension | None = None,
    ) -> Json:
        """Make a correction that the person asked for. For one of your own, use propose.

        `statement` is a statement (S4), a line (R3, X1) or an aside to restore (A1). `text` is
        their new words, verbatim, and empty text removes it. It works on a finished interview too.
        """
        action = Edit(
            statement=statement,
            text=text,
            role=role,
            strength=strength,
            subject=subject,
            dimension=dimension,
        )
        return self._act(session_id, action)

    def settle(self, session_id: str, question: str, text: str = "") -> Json:
        """Pass on, verbatim, the person's answer to one of the spec's open questions, by its id.

        Leave `text` empty when they say that it does not apply.
        """
        return self._act(session_id, Settle(question=question, text=text))

    def steer(
        self, session_id: str, action: Literal["skip", "undo", "wrap_up", "finish", "reopen"]
    ) -> Json:
        """Change the course of an interview.

        `wrap_up` goes to the read-back. The rest are for when the person asks: `skip` passes over
        the question, `undo` takes back their last step, `finish` ends now with no read-back and no
        proposal accepted, and `reopen` adds ten questions to a finished interview. Relay any
        `question` in the result to the person.
        """
        if action != "undo":
            return self._act(session_id, _STEERING[action])
        session = self._open(session_id)
        session.undo()
        return self._reply(session)

    def get_spec(self, session_id: str = "last", format: FormatName = "markdown") -> str:
        """The spec of an interview, finished or not, as text. No file is written.

        Its open questions are for the person to settle: ask them, and do not guess.
        """
        return exporting.text_of(Session.resume(self._workspace, session_id).state, format)

    def export_spec(
        self,
        session_id: str = "last",
        format: FormatName = "markdown",
        path: str = ".",
        take_edits: bool = False,
        force: bool = False,
    ) -> Json:
        """Write the spec. `path` is a file, or the project's folder for the format's usual place.

        Exporting again updates the same files. If they were edited by hand, or are not withme's,
        nothing is written and you get the `difference`. Show it, and on the person's word call
        again with `take_edits` to keep the edits, or `force` to lose them.
        """
        session = Session.resume(self._workspace, session_id)
        self._sessions[session.state.session_id] = session
        place = Path(path).expanduser()
        if place.is_dir() or path.endswith("/"):
            place = exporting.usual_path(
                self._workspace, session.state, format, place, nested=False
            )
        export = exporting.prepared(self._workspace, session.state, format, place)
        if take_edits and export.difference:
            export = exporting.take_in(session, export)
        if export.needs_consent and not force:
            return {
                "written": [],
                "in_the_way": str((export.foreign or export.path).absolute()),
                "difference": export.difference,
                "edits": [edit.summary for edit in export.edits],
                "cannot_be_taken_in": list(export.left_over),
            }
        written = exporting.write(self._workspace, export, force)
        return {"written": [str(file.absolute()) for file in written]}

    def score_answer(
        self, text: str, against: str | None = None, verdicts: tuple[Ruling, ...] = ()
    ) -> Json:
        """Check a plan or a diff against a spec, and score how thoughtfully it is written.

        `against` is an interview's id, "last" or a spec file. Each numbered requirement gets a
        finding, which is "unsure" unless the evidence is plain. The four scores, from 0 to 1, are
        about the writing, and do not say whether it is true.

        To rule on the findings yourself, call again with the same text and `verdicts`.
        """
        interview = spec_named(self._workspace, against) if against else None
        if verdicts and interview is None:
            raise WithmeError("Verdicts need the spec that they are about. Give `against`.")
        run = Run(self._workspace, interview, source="mcp")
        run.add(text)
        if verdicts:
            run.rule(verdicts, "agent")
        run.end()
        return run_json(run)

    def _open(self, name: str) -> Session:
        session_id = self._workspace.store.resolve(name)
        if session_id not in self._sessions:
            self._sessions[session_id] = Session.resume(self._workspace, session_id)
        return self._sessions[session_id]

    def _leading(self, name: str) -> Session:
        session = self._open(name)
        self._led.add(session.state.session_id)
        return session

    def _act(self, session_id: str, action: Action | Decide) -> Json:
        session = self._open(session_id)
        session.act(action)
        return self._reply(session)

    def _reply(self, session: Session) -> Json:
        self._sessions[session.state.session_id] = session
        return full_reply(session, session.state.session_id in self._led)
