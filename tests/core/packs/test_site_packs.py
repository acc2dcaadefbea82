import pytest

from tests.player import Player, built_in_packs

NO_PREFERENCE = "I have no preference."


def facets_asked(idea):
    player = Player(idea)
    player.play(NO_PREFERENCE)
    return {question.facet for question in player.asked}


@pytest.mark.parametrize(
    "idea",
    [
        "I want a website for swapping seeds.",
        "Please implement a tool rental platform.",
        "An application that lets users compare electricity tariffs.",
        "種を交換するウェブサイトを作りたいです。",
    ],
)
def test_a_product_with_screens_is_asked_about_content_finding_and_colour(idea):
    wanted = {"browsing.detail", "browsing.finding", "look_and_feel.background", "out_of_scope"}
    asked = facets_asked(idea)
    covered = {facet.covers for name in asked if name and (facet := built_in_packs().facet(name))}
    assert wanted <= asked | covered


@pytest.mark.parametrize(
    "idea",
    [
        "Fix the slow checkout on our website.",
        "We need an internal web app for approving refunds.",
        "A script for managing my dotfiles.",
        "A library that allows users to parse dates.",
    ],
)
def test_internal_tools_and_code_are_not_asked_about_colour(idea):
    assert not [facet for facet in facets_asked(idea) if facet.startswith("look_and_feel.")]


def test_a_web_app_is_not_asked_about_a_home_page():
    assert "website.home" not in facets_asked("A web app for splitting bills.")
    assert "website.home" in facets_asked("A website for splitting bills.")


def test_a_sites_own_questions_leave_room_for_its_bookings():
    asked = facets_asked("A website where people can book classes.")
    assert {"booking.double_booking", "booking.cancellation"} <= asked


def test_a_system_for_work_is_asked_about_its_screens_and_not_their_colour():
    asked = facets_asked("Our archive needs a system for its documents.")
    assert "browsing.finding" in asked and "look_and_feel.background" not in asked


def test_a_shop_mentioned_in_passing_does_not_bring_a_websites_questions():
    player = Player("A command line tool to rename my photos.")
    player.note("Some of them end up in my online shop.")
    assert not {"website", "screens", "browsing"} & {topic.pack for topic in player.state.topics}
