//! Notices what happens in a run, and has it remarked on where there is time to read. Nothing waits for a remark.

use std::cell::Cell;

use hecatia_save::Career;
use hecatia_sim::content::{CharmId, StoryLine};
use hecatia_sim::hallway::CourseKind;
use hecatia_sim::journey::{Journey, PlaceChange, TravelKind};
use hecatia_sim::party::{Party, PartyEventKind};
use hecatia_sim::room::{Outcome, RoomEvent};
use hecatia_sim::session::Session;
use hecatia_sim::units::{Beats, Micros};

use super::{Moment, MomentKind, Remarks, Situation, Subject};
use crate::Game;
use crate::screens::Menu;
use crate::screens::results::ResultsScreen;

/// A line stays for the first of these, and the second for each letter.
const LINE_TIME: Micros = Micros::from_millis(1100);
const LETTER_TIME: Micros = Micros::from_millis(42);
/// The curtain is open by then.
const AFTER_ARRIVAL: Beats = Beats(1);
/// What has happened is news until they have come to this many more places.
const NEWS_LASTS: u32 = 5;
const MOST_NEWS: usize = 16;
/// The hallways that pass in silence before anything that has been heard already.
const QUIET_BEFORE_A_REPEAT: u32 = 2;
/// Small talk follows news that is over by this step of a hallway, after this pause.
const LAST_STEP_FOR_SMALL_TALK: i32 = 13;
const PAUSE: Micros = Micros::from_millis(1200);
/// A chain is news at each multiple of this.
const LONG_CHAIN: u32 = 100;
/// A hallway with so many misses is a stumble.
const STUMBLE_MISSES: u32 = 5;

/// What is being said in the present run, and what is waiting to be.
#[derive(Debug, Default)]
pub struct Conversation {
    saying: Option<Saying>,
    /// Each is beside the count of places at which it is stale.
    news: Vec<(Moment, u32)>,
    /// The charms that have been in use in this run, and its longest chain and Trinities so far.
    charms: Vec<CharmId>,
    chain: u32,
    trinities: u32,
    /// The kinds of news that are told only once a run, and have been noted.
    noted: Vec<MomentKind>,
    arrival: Option<PlaceChange>,
    places: u32,
    has_had_its_turn: bool,
    has_fallen: bool,
    quiet_hallways: u32,
    clock: Micros,
    /// The view found a hint in the line's place, so the line waits.
    is_covered: Cell<bool>,
}

#[derive(Clone, Copy, Debug)]
struct Saying {
    remark: usize,
    line: usize,
    /// It is below zero in the pause before the first line.
    shown_for: Micros,
    is_heard: bool,
    /// Every line has had its time. Only the results go round again.
    is_finished: bool,
    /// It goes on in the next place, even if that is a fight.
    carries_over: bool,
}

impl Conversation {
    /// Returns the line that is being said, and what kind of moment it answers.
    pub fn line<'a>(&self, remarks: &'a Remarks) -> Option<(&'a StoryLine, MomentKind)> {
        let saying = self.saying.filter(|it| it.shown_for >= Micros(0))?;
        let remark = remarks.0.get(saying.remark)?;
        Some((remark.lines.get(saying.line)?, remark.moment))
    }

    /// Yields what has happened lately, and has not been remarked on.
    pub fn news(&self) -> impl Iterator<Item = Moment> {
        self.news.iter().map(|news| news.0)
    }

    pub fn set_covered(&self, is_covered: bool) {
        self.is_covered.set(is_covered);
    }

    /// Begins to say the remark that has this index.
    fn say(&mut self, remark: usize) {
        self.saying = Some(Saying {
            remark,
            line: 0,
            shown_for: Micros(0),
            is_heard: false,
            is_finished: false,
            carries_over: false,
        });
    }

    fn note(&mut self, moment: impl Into<Moment>) {
        let moment = moment.into();
        self.news.retain(|news| news.0 != moment);
        if self.news.len() < MOST_NEWS {
            self.news.push((moment, self.places + NEWS_LASTS));
        }
    }

    fn note_once(&mut self, kind: MomentKind) {
        if !self.noted.contains(&kind) {
            self.noted.push(kind);
            self.note(kind);
        }
    }

    fn arrive(&mut self, session: &Session, journey: &Journey) {
        self.arrival = Some(journey.arrival);
        self.places += 1;
        self.has_had_its_turn = false;
        self.has_fallen = false;
        self.is_covered.set(false);
        let places = self.places;
        self.news.retain(|news| places < news.1);
        match journey.last_run {
            Some(run) if run.is_clean(&session.content.rules.hallway) => self.note_once(MomentKind::CleanRun),
            Some(run) if run.misses >= STUMBLE_MISSES => self.note_once(MomentKind::Stumble),
            _ => {}
        }
        self.saying.take_if(|saying| !std::mem::take(&mut saying.carries_over) && session.march().is_none());
    }

    fn watch(&mut self, session: &Session, journey: &Journey) {
        let party = session.party();
        let content = &session.content;
        for charm in charms_in_use(party) {
            if !self.charms.contains(&charm) {
                self.charms.push(charm);
                self.note(MomentKind::Charm.about(Subject::Charm(charm)));
            }
        }
        let tally = party.groove.tally;
        if tally.best_chain / LONG_CHAIN > self.chain / LONG_CHAIN {
            self.note(MomentKind::Chain);
        }
        if tally.trinities > self.trinities {
            self.note_once(MomentKind::Trinity);
        }
        self.chain = tally.best_chain;
        self.trinities = tally.trinities;
        if party.events.iter().any(|event| matches!(event.kind, PartyEventKind::Hungered(_))) {
            self.note_once(MomentKind::Hunger);
        }
        for event in session.sim().iter().flat_map(|sim| &sim.events) {
            match *event {
                RoomEvent::FoeFell { kind, .. } if content.foe(kind).mini_boss => {
                    self.note(MomentKind::Victory.about(Subject::Foe(kind)));
                }
                RoomEvent::CardEnded { is_captured: true } => {
                    let mut foes =
                        journey.world.rooms[journey.room].monsters.iter().map(|it| it.planted.kind);
                    let subject = foes.find(|&kind| content.foe(kind).mini_boss).map(Subject::Foe);
                    self.note(Moment { kind: MomentKind::Capture, subject });
                }
                _ => {}
            }
        }
    }

    /// Chooses what is said in this side view, if anything is.
    fn take_turn(&mut self, remarks: &Remarks, situation: Situation, journey: &Journey) {
        let Some(march) = situation.session.march() else { return };
        let is_a_hallway = march.course.setting == CourseKind::Hallway;
        // A lesson, and a foe with a name and a plate, have the hallway to themselves.
        if march.course.teaches || march.own_foe().is_some() {
            return;
        }
        let own = match march.course.setting {
            // A first campaign opens with its own scene, and then teaches.
            CourseKind::Start if journey.world.is_campaign() && situation.career.runs == 0 => None,
            CourseKind::Start => (!journey.has_begun() && journey.falls == 0).then_some(MomentKind::SetOut),
            CourseKind::Camp => journey.is_first_visit.then_some(MomentKind::Shop),
            CourseKind::Hallway => Some(MomentKind::Hallway),
        };
        let mut moments = [Moment::from(MomentKind::Hallway); MOST_NEWS + 1];
        let mut count = 0;
        // A camp is the shopkeeper's turn, unless they have just beaten somebody.
        let is_hers = own == Some(MomentKind::Shop);
        let news = self.news().filter(|it| !is_hers || it.kind == MomentKind::Victory);
        for moment in news.chain(own.map(Moment::from)) {
            moments[count] = moment;
            count += 1;
        }
        let may_repeat = !is_a_hallway || self.quiet_hallways >= QUIET_BEFORE_A_REPEAT;
        let chosen = remarks.choose(&moments[..count], situation);
        match chosen.filter(|&index| may_repeat || situation.career.heard.of(&remarks.0[index].name) == 0) {
            Some(index) => {
                self.news.retain(|news| !remarks.0[index].fits(news.0, situation));
                self.quiet_hallways = 0;
                self.say(index);
            }
            None => self.quiet_hallways += u32::from(is_a_hallway),
        }
    }

    /// Goes on from news to small talk that has not been heard, if the hallway has time for it.
    fn change_the_subject(&mut self, remarks: &Remarks, situation: Situation) {
        let march = situation.session.march();
        if march
            .is_some_and(|it| it.course.setting == CourseKind::Hallway && it.step <= LAST_STEP_FOR_SMALL_TALK)
            && let Some(index) = remarks.choose(&[MomentKind::Hallway.into()], situation)
            && situation.career.heard.of(&remarks.0[index].name) == 0
        {
            self.say(index);
            self.saying = self.saying.map(|saying| Saying { shown_for: Micros(-PAUSE.0), ..saying });
        }
    }

    /// Answers a fall that they get up from: at the camp, or as the boss's fight begins again.
    fn answer_fall(&mut self, remarks: &Remarks, situation: Situation) {
        self.has_fallen = true;
        self.news.clear();
        self.saying = None;
        if let Some(index) = remarks.choose(&[fall(situation.session)], situation) {
            self.say(index);
            self.saying = self.saying.map(|saying| Saying { carries_over: true, ..saying });
        }
    }
}

/// Yields the charms that the bodies wear, and their duets.
pub(super) fn charms_in_use(party: &Party) -> impl Iterator<Item = CharmId> {
    let worn = party.members.0.iter().flat_map(|her| her.charms).flatten().map(|held| held.id);
    worn.chain(party.charms.duets.iter().copied())
}

fn fall(session: &Session) -> Moment {
    Moment { kind: MomentKind::Fall, subject: session.party().blame.map(Subject::Harm) }
}

/// Call when a run is begun or continued. What a continued run has done already is no news.
pub fn begin(game: &mut Game) {
    let session = &game.run.session;
    let party = session.party();
    let last = &game.profile.conversation;
    // A player who left the results at once hears the rest of their remark as she sets out.
    let saying = last.saying.filter(|it| it.carries_over && it.is_heard && !it.is_finished);
    let mut charms = Vec::with_capacity(session.content.charms.len());
    charms.extend(charms_in_use(party));
    game.profile.conversation = Conversation {
        saying: saying.map(|it| Saying { carries_over: false, shown_for: Micros(0), ..it }),
        news: Vec::with_capacity(MOST_NEWS),
        noted: Vec::with_capacity(MomentKind::ALL.len()),
        chain: party.groove.tally.best_chain,
        trinities: party.groove.tally.trinities,
        clock: session.now,
        charms,
        ..Conversation::default()
    };
}

/// Call on each frame of a run that counts, before its events are cleared.
pub fn follow(game: &mut Game) {
    let session = &game.run.session;
    let Some(journey) = &session.journey else { return };
    let remarks = &game.assets.remarks;
    let career = &mut game.profile.career;
    let conversation = &mut game.profile.conversation;
    let elapsed = session.now - std::mem::replace(&mut conversation.clock, session.now);
    let is_over = journey.outcome.is_some();
    if conversation.arrival != Some(journey.arrival) {
        conversation.arrive(session, journey);
    }
    let is_down =
        journey.departure.is_some_and(|it| matches!(it.way, TravelKind::Waking | TravelKind::Again));
    let situation = Situation { career, session };
    if is_down && !conversation.has_fallen {
        conversation.answer_fall(remarks, situation);
    } else if !is_down && !is_over {
        conversation.watch(session, journey);
        if conversation.saying.is_none()
            && session.tick >= journey.arrival.at + AFTER_ARRIVAL.ticks()
            && !std::mem::replace(&mut conversation.has_had_its_turn, true)
        {
            conversation.take_turn(remarks, situation, journey);
        }
    }

    let is_shown = if is_over {
        game.screens.top_is::<Menu<ResultsScreen>>()
    } else {
        game.screens.is_empty() && journey.departure.is_none() && !conversation.is_covered.get()
    };
    let Some(saying) = conversation.saying.as_mut().filter(|_| is_shown) else { return };
    // A reload may have taken the remark away.
    let Some(remark) = remarks.0.get(saying.remark).filter(|it| saying.line < it.lines.len()) else {
        conversation.saying = None;
        return;
    };
    let is_last = saying.line + 1 == remark.lines.len();
    if is_last && saying.shown_for >= Micros(0) && !std::mem::replace(&mut saying.is_heard, true) {
        career.heard.add(&remark.name, 1);
    }
    saying.shown_for = saying.shown_for + session.options().to_wall_time(elapsed);
    let letters = remark.lines[saying.line].words.chars().count() as i64;
    if saying.shown_for.0 >= LINE_TIME.0 + letters * LETTER_TIME.0 {
        saying.shown_for = Micros(0);
        saying.line = (saying.line + 1) % remark.lines.len();
        saying.is_finished |= is_last;
        if is_last && !is_over {
            conversation.saying = None;
            // A remark that came with them from the last place has been this one's too, unless it is the start.
            conversation.has_had_its_turn |= journey.has_begun();
            if remark.moment != MomentKind::Hallway {
                conversation.change_the_subject(remarks, Situation { career, session });
            }
        }
    }
}

/// Call once when a run has ended, after it has been counted. It chooses what is said on the results.
pub fn finish(game: &mut Game, outcome: Outcome) {
    let session = &game.run.session;
    let remarks = &game.assets.remarks;
    let career = &mut game.profile.career;
    let conversation = &mut game.profile.conversation;
    let is_won = outcome == Outcome::Won;
    career.story.losses_in_a_row = career.story.losses_in_a_row.saturating_add(u32::from(!is_won));
    let moment = if is_won { MomentKind::Win.into() } else { fall(session) };
    conversation.saying = None;
    if let Some(index) = remarks.choose(&[moment], Situation { career, session }) {
        career.heard.add(&remarks.0[index].name, 1);
        conversation.say(index);
        conversation.saying =
            conversation.saying.map(|it| Saying { is_heard: true, carries_over: true, ..it });
    }
    if is_won {
        career.story.losses_in_a_row = 0;
        let is_campaign = session.journey.as_ref().is_some_and(|it| it.world.is_campaign());
        career.heard.add(Career::CAMPAIGN_ENDING, is_campaign.into());
    }
}
