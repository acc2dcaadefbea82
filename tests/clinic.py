"""The owner of a physio clinic, whose answers fit whichever questions are asked."""

IDEA = "A booking tool for our physio clinic, so that the front desk stops double-booking rooms."
# By the last part of a facet's id. One that is missing here is answered as its general facet is.
KNOWN = {
    "occasion": "On Monday two patients were given Room 2 at 10:00, and one was sent home.",
    "problem": "We use a paper diary, and about 3 slots a week clash.",
    "users": "Our two receptionists can change any booking. Each of the 4 therapists can see only "
    "their own day.",
    "today": "The diary sits at the front desk, and whoever answers the phone writes in it.",
    "priority": "A simple screen matters more than reports.",
    "out_of_scope": "No online payments in the first version.",
    "records": "Each appointment has a patient, a therapist, a room and a start time.",
    "source": "Receptionists type it in while the patient is on the phone.",
    "output": "It prints a day sheet for each therapist, as a PDF. Patients get a reminder by SMS "
    "at 9 am the day before.",
    "volume": "It must cope with 1,200 appointments a month, across 4 therapists.",
    "sensitive": "Only staff may see patient names and phone numbers.",
    "retention": "Keep appointments for 8 years.",
    "functions": "Receptionists find a free slot and book it. They can also move or cancel a "
    "booking. It would be nice to repeat a booking weekly.",
    "flow": "When a patient calls, the receptionist picks a free slot and confirms it.",
    "rules": "An appointment lasts 30 minutes, and must fall between 8 am and 6 pm on a weekday. "
    "A booking can be cancelled up to 24 hours before.",
    "upsets": "When a therapist is off sick, it lists the patients that we have to phone.",
    "errors": "If the internet drops, the front desk must still see today's list.",
    "mistakes": "A receptionist can undo a cancellation on the same day.",
    "permissions": "Receptionists change bookings. Therapists just read their own day.",
    "trigger": "It sends a reminder by SMS at 9 am the day before.",
    "platform": "It runs in Chrome, on the front desk PC and one iPad. If the internet drops, the "
    "front desk must still see today's list.",
    "speed": "Free slots must show within 2 seconds, because the patient is waiting.",
    "legal": "It must follow UK GDPR, since these are health records.",
    "security": "Each receptionist signs in with a password of their own.",
    "budget": "It must cost under £50 a month. It has to be in use by 1 March.",
    "deadline": "It has to be in use by 1 March.",
    "success": "A month with no clashes, and 50% less time on the phone.",
    "example": "When Room 2 is taken at 10:00, then it is not offered again for 10:00.",
    "never": "It must never put two patients in one room at the same time.",
    "reject": "It must never take more than 3 clicks to book.",
    "ease": "A new receptionist can learn it in 20 minutes.",
    "trade_off": "I would give up the reminders to keep it simple for the front desk.",
    "affected": "Older patients without a mobile could miss out, so we will still phone them.",
    "assumptions": "I am assuming that the therapists will stop keeping their own diaries.",
    "rethink": "If clashes go on after a month, I would look again at how we share rooms.",
    "risks": "I worry that the therapists will keep their own diaries on the side.",
    "money": "Invoicing is out of scope, because our accounts package does it.",
    "unsaid": "Appointments can be booked up to 12 weeks ahead.",
    "double_booking": "If two people pick one slot, the first keeps it, and "
    "the second is offered the next free one.",
    "availability": "Slots run from 8 am to 6 pm on weekdays, and until noon on Saturdays.",
    "cancellation": "The patient phones, and the receptionist frees or moves the slot.",
    "confirmation": "It sends a reminder by SMS at 9 am the day before.",
    "no_shows": "The receptionist marks the appointment as missed.",
    "notice": "Appointments can be booked up to 12 weeks ahead.",
    "full": "If no slot suits, the patient goes on a waiting list.",
}
# By the move that follows up one of the answers above.
MORE = {
    "paper": "The day sheet shows each patient's name, time and room, but no phone numbers.",
    "limit": "If a patient cancels later than that, the receptionist records a £20 fee.",
    "due": "If a patient cancels later than that, the receptionist records a £20 fee.",
    "never": "A carer or a parent may come into the room with the patient.",
    "only": "Our accountant sees totals, but no names.",
    "reminder": "If a text cannot be delivered, the receptionist is told to phone instead.",
    "messaging": "If a text cannot be delivered, the receptionist is told to phone instead.",
    "offline": "It must refuse new bookings while it is offline, and say why.",
    "waiting_list": "The receptionist phones whoever has waited longest.",
    "why": "What matters most is that nobody in pain is sent home, because they lose trust in us.",
}
_LAST_WORD = "It is a success if we go a month with no clashes."
_INDIFFERENT = "No preference."


class Owner:
    """Says each thing once, and leaves the rest to the builder."""

    def __init__(self):
        self._said = set()

    def answer(self, state):
        question = state.question
        if question.choices:
            return "3" if question.check == "pair" else "1"
        if question.check == "anything_missed":
            return self._once(_LAST_WORD, otherwise="No.")
        if question.kind == "why" or question.follow_up:
            moves = (f.move for f in state.follow_ups if f.id == question.follow_up)
            return self._once(MORE.get(next(moves, "why")))
        general = next((f.general for f in state.facets if f.id == question.facet), "")
        return self._once(KNOWN.get(question.facet.rpartition(".")[2]) or KNOWN.get(general))

    def _once(self, words, otherwise=_INDIFFERENT):
        if words is None or words in self._said:
            return otherwise
        self._said.add(words)
        return words
