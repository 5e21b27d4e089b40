//! Sounds the groove: each accent is the next note of a body's motif, with a voice for each of her charms.

use hecatia_sim::party::GrooveEvent;
use hecatia_sim::session::SessionPhase;
use hecatia_sim::units::{Beats, Body, Ticks, Trio};

use super::cues::Cues;
use super::effects::SoundEffect;
use super::pan_of;
use crate::GameState;

const MOTIFS: Trio<SoundEffect> =
    Trio([SoundEffect::MotifHell, SoundEffect::MotifEarth, SoundEffect::MotifMoon]);
const ACCENTS: Trio<SoundEffect> =
    Trio([SoundEffect::AccentHell, SoundEffect::AccentEarth, SoundEffect::AccentMoon]);
const DRUMS: Trio<SoundEffect> = Trio([SoundEffect::DrumHell, SoundEffect::DrumEarth, SoundEffect::DrumMoon]);

/// A motif begins again after this long a silence.
const MOTIF_MEMORY: Ticks = Beats(8).ticks();
/// The most charms that are heard in one beat, however many bodies share it.
pub const MOST_VOICES: usize = 5;
/// The volume of a charm's voice in percent, by rank.
const VOICE_VOLUMES: [u8; 3] = [70, 85, 100];

#[derive(Default)]
pub struct MotifPlayer {
    /// The index of each body's next note, and the tick of her last.
    places: Trio<(usize, Ticks)>,
    /// Whether the note of a key that is still down has been played.
    is_anticipated: Trio<bool>,
    /// The latest beat with a note, and the charms that it has sounded.
    voices: (Beats, usize),
}

impl MotifPlayer {
    pub fn update(&mut self, game: &GameState, now: Ticks, cues: &mut Cues) {
        let session = &game.run.session;
        let party = session.party();
        // An early tap is heard on its beat. So are the voices of a late one, since most of them begin with a rest.
        let tick = if session.options().is_free { now } else { (now + Ticks::HALF_BEAT).beat().ticks() };
        for &event in &party.groove_events {
            match event {
                GrooveEvent::Accented { body } => {
                    if !std::mem::take(&mut self.is_anticipated[body]) {
                        self.play_next(body, tick, game, cues);
                    }
                }
                GrooveEvent::OffBeat { .. } => cues.play(SoundEffect::OffBeat, now, 0.0),
                GrooveEvent::Rose => {
                    let rise = cues.effects.get(SoundEffect::GrooveRise);
                    cues.play_effect(
                        rise.map(|rise| rise.raised(party.groove.level() as i8 - 1)),
                        100,
                        now,
                        0.0,
                    );
                }
                // The level that a Trinity costs is no mishap.
                GrooveEvent::Dropped if cues.has_sounded_within(SoundEffect::Trinity, Ticks::BEAT, now) => {}
                GrooveEvent::Dropped => cues.play(SoundEffect::GrooveDrop, now, 0.0),
                GrooveEvent::Counted => {}
            }
        }
        for body in Body::ALL {
            let is_coming = session.is_about_to_accent(body)
                && session.sim().is_some()
                && session.phase == SessionPhase::Running;
            if is_coming && !self.is_anticipated[body] {
                self.play_next(body, tick, game, cues);
            }
            self.is_anticipated[body] = is_coming;
        }
    }

    /// Plays the start of her motif from the next beat, so that a new charm can be heard.
    pub fn preview(&mut self, body: Body, now: Ticks, game: &GameState, cues: &mut Cues) {
        for index in 0..3 {
            self.play_note(body, index, (now.beat() + Beats(index as i64 + 1)).ticks(), game, cues);
        }
    }

    fn play_next(&mut self, body: Body, tick: Ticks, game: &GameState, cues: &mut Cues) {
        let (next, last) = self.places[body];
        let index = if (tick - last).0.abs() > MOTIF_MEMORY.0 { 0 } else { next };
        self.places[body] = (index + 1, tick);
        self.play_note(body, index, tick, game, cues);
    }

    fn play_note(&mut self, body: Body, index: usize, tick: Ticks, game: &GameState, cues: &mut Cues) {
        let session = &game.run.session;
        let pan = pan_of(session, session.sim().map(|sim| sim.bodies[body].tile));
        let step = cues.effects.step_of(MOTIFS[body], index);
        let is_key_unknown = game.profile.songs.playing.is_some() || cues.effects.is_over_a_file();
        let lead = if is_key_unknown { DRUMS[body] } else { ACCENTS[body] };
        cues.play_effect(cues.effects.get(lead).map(|lead| lead.raised(step)), 100, tick, pan);

        if self.voices.0 != tick.beat() {
            self.voices = (tick.beat(), 0);
        }
        for held in session.party().charms_of(body).take(MOST_VOICES - self.voices.1) {
            self.voices.1 += 1;
            let volume = VOICE_VOLUMES[(held.rank as usize).clamp(1, VOICE_VOLUMES.len()) - 1];
            cues.play_effect(cues.effects.voice(held.id).map(|voice| voice.raised(step)), volume, tick, pan);
        }
    }
}
