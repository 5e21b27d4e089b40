//! Notes a run that has ended in the history, and among the dailies if it is one.

use hecatia_save::{Day, PastRun, RunCode, RunResult};
use hecatia_sim::scoring::stones_left;
use hecatia_sim::units::Body;
use hecatia_worldgen::WorldParams;

use crate::screens::results::cause_of_defeat;
use crate::{Game, GameState};

/// Whether this is the last save of a campaign that has been won, which is kept so that its ending can be seen again.
pub(super) fn was_won_before(game: &Game) -> bool {
    let code = game.state().run_code();
    game.run
        .session
        .journey
        .as_ref()
        .is_some_and(|journey| journey.world.is_campaign() && journey.has_begun())
        && game.profile.career.history.runs().iter().any(|run| run.code == code && run.result.is_won)
}

pub(super) fn finish(game: &mut Game) {
    let session = &game.run.session;
    let Some(journey) = &session.journey else { return };
    let (party, content) = (session.party(), &session.content);
    let result = RunResult::of(session);
    let mut run = PastRun {
        number: game.profile.career.runs,
        date: game.profile.today,
        code: game.state().run_code(),
        world: journey.world.name.clone(),
        result,
        stones_left: stones_left(session),
        charms: Body::ALL.map(|body| {
            let held = party[body].charms.into_iter().flatten();
            held.map(|held| (content.charm(held.id).name.clone(), held.rank as u8)).collect()
        }),
        trinkets: Body::ALL.map(|body| {
            party[body].trinkets.into_iter().flatten().map(|item| content.item(item).name.clone()).collect()
        }),
        duets: party.charms.duets.iter().map(|&duet| content.charm(duet).name.clone()).collect(),
        ..PastRun::default()
    };
    if !result.is_won {
        run.felled_by = cause_of_defeat(session, &game.assets.words).0;
        run.fell_in = journey.title_of(journey.at).to_owned();
    }
    if let Some(day) = game.state().daily_in_play() {
        game.profile.career.dailies.add(day, result);
    }
    game.profile.career.history.add(run);
}

impl GameState<'_> {
    /// Returns the code of the run that is being played, if it has one.
    pub fn run_code(&self) -> Option<RunCode> {
        self.profile.saves.active()?.0.source.params().map(RunCode)
    }

    pub fn today(&self) -> Day {
        Day::from_date(self.profile.today).unwrap_or_default()
    }

    pub fn expedition_of(&self, day: Day) -> WorldParams {
        day.expedition(self.assets.data.content.twists().len())
    }

    /// Returns the day that the present run counts for. Yesterday's still counts, since a run may outlast midnight.
    pub fn daily_in_play(&self) -> Option<Day> {
        let params = self.run_code()?.0;
        let day = Day::from_date(params.seed).filter(|&day| self.expedition_of(day) == params)?;
        [day, day.next()].contains(&self.today()).then_some(day)
    }
}
