use std::path::Path;

use hecatia_engine::input::Key;

use super::*;
use crate::KeyScript;
use crate::demo::Demo;
use crate::screens::RunCommand;
use crate::testing::assets;

#[test]
fn a_ghost_glides_at_her_side_and_is_drawn_without_allocating() {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../save/tests/samples/format-2/expedition-won.replay");
    let data = &assets().data;
    let race = Race::against(SavedRun::read(&path, data).unwrap(), path, data);
    while race.track.get().is_none() {
        std::thread::yield_now();
    }
    let mut game = Demo::title(&assets(), 0).unwrap();
    game.profile.settings.calibration_offered = true;
    game.execute(RunCommand::Race(race.into()));
    game.run.skip_story(&data.story);
    let mut demo = Demo::new(game, KeyScript::default()).unwrap();
    demo.play_for(Beats(8)).unwrap();
    demo.tap(Key::ArrowRight).unwrap();
    let is_waiting = |game: &Game| game.run.race.as_ref().is_some_and(|race| race.progress.began.is_none());
    demo.play_while(|game| is_waiting(game) && game.run.session.tick < Beats(64).ticks()).unwrap();
    demo.play_for(Beats(2)).unwrap();
    assert_eq!(allocation_counter::measure(|| demo.play_for(Beats(4)).unwrap()).count_total, 0);

    let run = &demo.game.run;
    let now = run.session.tick.beat().0 as f64;
    let (track, ghost, beat) = run.race.as_ref().unwrap().ghost_in_sight(&run.session, now).unwrap();
    let step = |stance| if let Stance::March { step, .. } = stance { step as f32 } else { f32::NAN };
    for later in [0.0, 0.1, 0.4, 0.75] {
        let walked: f32 =
            track.around(beat + later, ghost).map(|(stance, weight)| step(stance) * weight).sum();
        assert!((f64::from(walked) - beat - later).abs() < 0.3, "{walked} steps at beat {}", beat + later);
    }
}
