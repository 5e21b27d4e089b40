//! A boss's hallway, and those indoors, in the real game.

use std::sync::{Arc, LazyLock};

use hecatia_data::WorldSource;
use hecatia_engine::draw::stage::Layer;
use hecatia_sim::hallway::{CALL_STEPS, Course, CourseKind, Dodge};
use hecatia_sim::journey::Place;
use hecatia_sim::units::{Beats, Micros, Ticks};
use hecatia_sim::world::{Sky, Theme, World};
use hecatia_worldgen::{WorldParams, WorldSize};

use super::super::puppets::PuppetFiles;
use super::*;
use crate::demo::Demo;
use crate::testing::{assets, content};
use crate::views::Sounds;
use crate::{Game, KeyScript};

fn in_hallway_of(name: &str) -> (Game, KeyScript) {
    static CAMPAIGN: LazyLock<Arc<World>> = LazyLock::new(|| {
        let params = WorldParams { size: WorldSize::Campaign, ..WorldParams::default() };
        assets().data.world(WorldSource::Generated(params)).unwrap()
    });
    let mut courses = CAMPAIGN.links.iter().map(|link| link.hallway.as_ref().map(|it| &it.course));
    let link = courses.position(|course| course.is_some_and(|it| it.foe.as_deref() == Some(name))).unwrap();
    Demo::arriving(&assets(), &CAMPAIGN, Place::Hallway(link))
}

#[test]
fn every_hallway_foe_has_her_own_puppet_and_missile_and_every_boss_her_voice() {
    let (assets, content) = (assets(), content());
    let score = assets.piece("temple").unwrap();
    for foe in content.cast.hallway_foes.iter().filter(|foe| !foe.role.is_common()) {
        let art = PerformerArt::load(&assets.data.files, foe).unwrap();
        let has_voice =
            foe.role != HallwayFoeRole::Boss || score.effect(&format!("call-{}", foe.name)).is_some();
        let height = match foe.role {
            HallwayFoeRole::Boss => 440.0,
            HallwayFoeRole::MiniBoss => 340.0,
            _ => 240.0,
        };
        assert!(
            PuppetFiles::shared(&assets.data.files, &foe.name).exists() && art.missile.is_some(),
            "{}",
            foe.name
        );
        assert!(art.size().y >= height && has_voice, "{}", foe.name);
    }
}

#[test]
fn a_boss_sings_each_cue_a_bar_before_it_is_due() {
    let score = assets().piece("temple").unwrap();
    let voice = score.effect("call-okina").unwrap();
    let (mut game, mut keys) = in_hallway_of("okina");
    let mut wanted = Vec::new();
    for hazard in &game.run.session.march().unwrap().course.hazards {
        let low = 3 * i8::from(hazard.dodge == Dodge::Duck);
        wanted.extend(
            hazard
                .meetings()
                .map(|(body, step)| (voice.raised(body as i8 - low), f64::from(step - CALL_STEPS))),
        );
    }
    let mut sounds = Sounds::new(score, &game.run.session.content);
    let mut heard = Vec::new();
    for frame in 0..750 {
        keys.play_until(Micros::from_millis(frame * 20), &mut game);
        sounds.update(&game.state(), false, Ticks(0), |effect, beat, _| {
            let effect = effect.at_volume(100);
            heard.extend((effect.raised(0) == voice).then_some((effect, beat.0)));
        });
        game.clear_events();
    }
    assert!(heard.len() == wanted.len() && wanted.iter().all(|note| heard.contains(note)), "{heard:?}");
}

#[test]
fn a_bosss_hallway_is_staged_without_allocating_or_stopping_won_or_lost() {
    for is_idle in [false, true] {
        let (game, keys) = in_hallway_of("clownpiece");
        let mut demo = Demo::new(game, if is_idle { KeyScript::default() } else { keys }).unwrap();
        let counted = allocation_counter::measure(|| demo.play_for(Beats(30)).unwrap());
        let march = demo.game.run.session.march().unwrap();
        assert_eq!((counted.count_total, march.step, march.foes[0].is_beaten()), (0, 30, !is_idle));
    }
}

#[test]
fn a_hallway_indoors_has_fewer_layers() {
    let behind = [Layer::Near, Layer::Far, Layer::Backdrop];
    for (theme, layers) in [(Theme::Warrens, [false; 3]), (Theme::Hamlet, [false, false, true])] {
        let art = ThemeArt::load(&assets().data, (theme, Sky::Night, 0)).unwrap();
        let [outside, inside] = [false, true].map(|is_indoors| {
            art.set_for(&Course { is_indoors, ..Course::empty(CourseKind::Hallway, 0) }, false).unwrap()
        });
        assert!(inside.has(Layer::Front) && inside.has(Layer::Floor) && inside.width() == outside.width());
        assert_eq!([outside, inside].map(|set| behind.map(|layer| set.has(layer))), [[true; 3], layers]);
    }
}
