//! The practice menu: any room, hallway or boss that the player has met.

use hecatia_save::{RunWorld, VisitedWorld};
use hecatia_sim::journey::Place;
use hecatia_sim::world::RoomRole;
use strum::VariantArray;

use crate::GameState;

use crate::profile::{PracticePlaceKind, Profile};
use crate::run::GameMode;
use crate::screens::{Context, Menu, Next, Page, Row, RunCommand, cycle};
use crate::words::{Words, phrase};

#[derive(Debug)]
pub struct PracticeMenu;

impl PracticeMenu {
    /// Opens the menu on the world that was visited last.
    pub fn open(cx: &mut Context) -> Next {
        cx.profile.practice.record = 0;
        change_world(0, cx);
        Next::open(Menu::new(Self))
    }
}

impl Page for PracticeMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Practice")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let kind = game.profile.practice.kind;
        let world = chosen_record(game.profile).map_or(words.tr("None yet"), |record| &record.name);
        let mut rows = vec![
            Row::button(words.tr("Begin"), begin).with_help(
                words.tr("Any room, hallway or boss that you have met, by itself and with nothing to lose."),
            ),
            Row::choice(words.tr("World"), world, change_world),
            Row::choice(
                words.tr("Kind"),
                [words.tr("A room"), words.tr("A hallway"), words.tr("A boss")][kind as usize],
                move |by, cx| {
                    cx.profile.practice.kind = cycle(PracticePlaceKind::VARIANTS.iter().copied(), kind, by);
                    change_place(0, cx);
                },
            ),
            Row::choice(words.tr("Which"), place_title(game).unwrap_or(words.tr("None yet")), change_place)
                .repeating(),
        ];
        rows.extend(card_row(game));
        rows.push(Row::back(words));
        rows
    }
}

fn begin(cx: &mut Context) -> Next {
    let words = cx.words();
    let choice = &cx.profile.practice;
    let Some((RunWorld { world, content }, place)) = choice.world.clone().zip(choice.place) else {
        cx.refuse(words.tr("Nothing of that kind has been met yet"));
        return Next::Stay;
    };
    let upgrades = chosen_record(cx.profile).map_or(0, |record| record.upgrades.into());
    let mode = match (place, choice.phase) {
        (Place::Room(room), Some(phase)) => GameMode::Card { world, room, phase, upgrades },
        _ => GameMode::Practice { world, place, upgrades },
    };
    Next::Run(RunCommand::Practise(mode, content))
}

/// Offers the whole fight or any card that has been met, if the chosen room's boss has cards.
fn card_row(game: &GameState) -> Option<Row> {
    let words = game.words();
    let choice = &game.profile.practice;
    let RunWorld { world, content } = choice.world.as_ref()?;
    let Place::Room(room) = choice.place? else { return None };
    let mut foes = world.rooms[room].room.iter().flat_map(|it| &it.planted).map(|it| content.foe(it.kind));
    let boss = foes.find(|class| class.is_boss())?;
    let latest = chosen_record(game.profile)?.phases.get(&room).map_or(0, |&it| it.min(boss.phases.len()));
    let phase = choice.phase;
    let name = match phase {
        None => words.tr("The whole fight").to_owned(),
        Some(phase) if let Some(card) = boss.card(phase) => card.name.clone(),
        Some(phase) => phrase!(words, "Card {number}", number = phase + 1).to_string(),
    };
    let row = Row::choice(words.tr("Spell card"), name, move |by, cx| {
        cx.profile.practice.phase = cycle([None].into_iter().chain((0..=latest).map(Some)), phase, by);
    });
    Some(row.with_help(words.tr("Any card of hers that you have met. The fight begins and ends with it.")))
}

fn chosen_record(profile: &Profile) -> Option<&VisitedWorld> {
    profile.saves.records.worlds.get(profile.practice.record)
}

fn change_world(by: i64, cx: &mut Context) {
    let count = cx.profile.saves.records.worlds.len();
    cx.profile.practice.record = cycle(0..count.max(1), cx.profile.practice.record, by);
    let world = chosen_record(cx.profile).map(|record| cx.profile.saves.world_of(record, &cx.assets.data));
    cx.profile.practice.world = world.and_then(|read| read.map_err(|error| cx.refuse(error)).ok());
    change_place(0, cx);
}

fn change_place(by: i64, cx: &mut Context) {
    let places = visited_places(cx.profile);
    let choice = &mut cx.profile.practice;
    let current = choice.place.filter(|place| places.contains(place)).or(places.last().copied());
    choice.phase = None;
    choice.place = current.map(|current| cycle(places, current, by));
}

/// Lists the visited places of the chosen world that are of the chosen kind.
fn visited_places(profile: &Profile) -> Vec<Place> {
    let (Some(record), Some(RunWorld { world, .. })) = (chosen_record(profile), &profile.practice.world)
    else {
        return Vec::new();
    };
    let kind = profile.practice.kind;
    if kind == PracticePlaceKind::Hallway {
        let is_a_hallway = |link: &usize| world.links.get(*link).is_some_and(|it| it.hallway.is_some());
        return record.hallways.iter().copied().filter(is_a_hallway).map(Place::Hallway).collect();
    }
    let is_of_the_kind = |room: &usize| {
        world
            .rooms
            .get(*room)
            .is_some_and(|it| (it.role == RoomRole::Boss) == (kind == PracticePlaceKind::Boss))
    };
    record.rooms.iter().copied().filter(is_of_the_kind).map(Place::Room).collect()
}

/// A room that has a mini-boss is named after her.
fn place_title<'a>(game: &GameState<'a>) -> Option<&'a str> {
    let choice = &game.profile.practice;
    let RunWorld { world, content } = choice.world.as_ref()?;
    match choice.place? {
        Place::Room(id) => {
            let room = &world.rooms[id];

            let mut foes = room.room.iter().flat_map(|it| &it.planted).map(|it| content.foe(it.kind));
            Some(foes.find(|class| class.mini_boss).map_or(&room.title, |class| &class.title))
        }
        Place::Hallway(link) => Some(&world.links[link].hallway.as_ref()?.title),
    }
}
