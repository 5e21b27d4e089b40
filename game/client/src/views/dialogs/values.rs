//! What each item of a menu is set to.

use std::fmt::Display;

use hecatia_engine::draw::{Align, Color};
use hecatia_engine::vec2;

use super::menu::RIGHT;
use super::words::{size_name, skill_name, theme_name};
use crate::controls::Label;
use crate::screens::{Item, Page};
use crate::settings::{Offset, Volume};
use crate::views::palette;
use crate::views::pen::Pen;
use crate::views::widgets::Minutes;
use crate::words::{phrase, tr};
use hecatia_sim::journey::Place;

const SLIDER: f32 = 60.0;

#[derive(Clone, Copy)]
pub struct Row {
    pub y: f32,
    pub is_current: bool,
}

impl Row {
    pub fn color(self) -> Color {
        if self.is_current { palette::GOLD } else { palette::MARBLE }
    }

    pub fn draw_value(self, pen: &mut Pen, item: Item, page: Page) {
        let (game, settings, plans) = (pen.scene.game, &pen.scene.game.settings, &pen.scene.game.plans);
        let is_on = match item {
            Item::Calm => !settings.calm,
            Item::Fullscreen => settings.fullscreen,
            Item::Vsync => settings.vsync,
            Item::Shapes => settings.shapes,
            Item::LargeText => settings.large_text,
            Item::VisualMetronome => settings.visual_metronome,
            Item::Captions => settings.captions,
            Item::Hunger => settings.hunger,
            Item::AutoAim => settings.auto_aim,
            Item::FrameCap if settings.frame_cap.get() == 0 => false,
            Item::FrameCap => return self.choice(pen, settings.frame_cap.get()),
            Item::Damage => return self.choice(pen, format_args!("{}%", settings.damage_percent.get())),
            Item::Size => {
                let (size, rooms) = (size_name(plans.rooms()), plans.rooms());
                return self.choice(pen, phrase!("{size}: {rooms} rooms", size, rooms));
            }
            Item::Theme => return self.choice(pen, theme_name(plans.params.theme)),
            Item::Skill => return self.choice(pen, skill_name(plans.params.skill)),
            Item::Monsters => {
                return self
                    .choice(pen, [tr("Few"), tr("Normal"), tr("Many")][plans.params.monsters as usize]);
            }
            Item::Seed => return self.choice(pen, plans.params.seed),
            Item::Soundtrack if game.songs.kept.plays_playlist => {
                return self.choice(pen, tr("Your playlist"));
            }
            Item::Soundtrack => return self.choice(pen, tr("Its own")),
            Item::Tap if let count @ 1.. = game.songs.taps.0.len() => return self.fact(pen, count),
            Item::Tap if let Some(playing) = &game.songs.playing => {
                return self.fact(
                    pen,
                    phrase!("{confidence}% sure", confidence = (100.0 * playing.song.confidence.0).round()),
                );
            }
            Item::Doubling if let Some(playing) = &game.songs.playing => {
                return self.choice(
                    pen,
                    phrase!("{bpm} BPM", bpm = (10.0 * playing.song.timing.bpm.0).round() / 10.0),
                );
            }
            Item::Nudge if let Some(playing) = &game.songs.playing => {
                return self.choice(
                    pen,
                    phrase!(
                        "{nudge} ms",
                        nudge = (1e3 * game.songs.correction(&playing.wanted.path).nudge.0).round() as i64
                    ),
                );
            }
            Item::Daily => return self.fact(pen, game.daily().seed),
            Item::World => return self.choice(pen, game.met().map_or(tr("None yet"), |met| &met.name)),
            Item::Sort => {
                return self.choice(pen, [tr("A room"), tr("A hallway"), tr("A boss")][plans.sort as usize]);
            }
            Item::Place => {
                let title = plans.world.as_ref().zip(plans.place).and_then(|(world, place)| match place {
                    Place::Room(room) => {
                        let mut foes = world.rooms[room]
                            .room
                            .iter()
                            .flat_map(|it| &it.planted)
                            .map(|it| game.session.content.foe(it.kind));
                        Some(
                            foes.find(|class| class.mini_boss)
                                .map_or(&world.rooms[room].title, |class| &class.title),
                        )
                    }
                    Place::Hallway(link) => Some(&world.links[link].hallway.as_ref()?.title),
                });
                return self.choice(pen, title.map_or(tr("None yet"), String::as_str));
            }
            Item::Slot(slot) if let Some(reel) = game.shelf.saved(slot) => {
                return self.fact(pen, Minutes(reel.recording.start.played.0 / 1_000_000));
            }
            Item::Diagonals => settings.diagonals,
            Item::HalfSteps => settings.half_steps,
            Item::HoldToWalk => settings.hold_to_walk,
            Item::Rumble => settings.rumble,
            Item::Free => settings.free_mode,
            Item::Meter => settings.timing_meter,
            Item::BeatClick => settings.beat_click,
            Item::MusicVolume => return self.volume(pen, settings.music_volume),
            Item::EffectsVolume => return self.volume(pen, settings.effects_volume),
            Item::MetronomeVolume => return self.volume(pen, settings.metronome_volume),
            Item::Scheme if game.steering.seats.is_some() => return self.choice(pen, tr("Co-op")),
            Item::Scheme => return self.choice(pen, settings.scheme.title()),
            Item::Tempo => {
                return self.slider(pen, format_args!("{}%", game.tempo.get()), game.tempo.share());
            }
            Item::AudioOffset => return self.offset(pen, settings.audio_offset_ms),
            Item::VideoOffset => return self.offset(pen, settings.video_offset_ms),
            Item::Device => return self.choice(pen, pen.clipped(game.devices.name(page.device()), 170.0)),
            Item::UsedAs if game.devices.is_mat(page.device()) => return self.choice(pen, tr("Mat")),
            Item::UsedAs => return self.choice(pen, tr("Gamepad")),
            Item::Binding(action) => {
                let label = game.devices.label_of(page.device(), action).unwrap_or(Label::UNBOUND);
                return self.fact(pen, label);
            }
            _ => return,
        };
        self.choice(pen, if is_on { tr("On") } else { tr("Off") });
    }

    fn choice(self, pen: &mut Pen, value: impl Display) {
        if self.is_current {
            pen.text("←", vec2(RIGHT - pen.width(&value) - 3.0, self.y), palette::STONE, Align::Right);
            pen.text("→", vec2(RIGHT + 3.0, self.y), palette::STONE, Align::Left);
        }
        self.fact(pen, value);
    }

    fn fact(self, pen: &mut Pen, value: impl Display) {
        pen.text(value, vec2(RIGHT, self.y), self.color(), Align::Right);
    }

    fn volume(self, pen: &mut Pen, volume: Volume) {
        self.slider(pen, format_args!("{}%", volume.get()), volume.share());
    }

    fn offset(self, pen: &mut Pen, offset: Offset) {
        self.slider(pen, phrase!("{offset} ms", offset = offset.get()), offset.share());
    }

    fn slider(self, pen: &mut Pen, value: impl Display, share: f32) {
        let left = vec2(RIGHT - SLIDER - 58.0, self.y);
        pen.fill(left + vec2(0.0, 3.0), vec2(SLIDER + 3.0, 1.0), palette::ASH);
        pen.fill(left + vec2((share * SLIDER).round(), 0.0), vec2(3.0, 7.0), self.color());
        self.choice(pen, value);
    }
}
