//! Plays what the game wants to hear, and tells it the time.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use hecatia_engine::audio::{Notice, Player};
use hecatia_engine::music::{Beat, Score, Tempo};

use super::song_loader::SongLoader;
use super::warn;
use crate::Error;
use crate::screens::{Arrangement, Game, SONG};
use crate::songs::Wanted;
use crate::storage;
use crate::views::Sounds;
use crate::words::{phrase, tr};
use hecatia_sim::units::{Beats, Micros, Ticks};

pub struct MusicDirector {
    player: Player,
    song_loader: SongLoader,
    sounds: Sounds,
    /// The pieces that have been read, by name.
    scores: BTreeMap<String, Score>,
    /// What was last asked of the player.
    piece: String,
    arrangement: Arrangement,
    tempo: Tempo,
    /// The bar line that the piece starts on.
    began: Beats,
}

impl MusicDirector {
    /// With the song that `jukebox` has ready, if it has one.
    pub fn start(game: &mut Game, mut song_loader: SongLoader) -> Result<Self, Error> {
        game.songs.playing = song_loader.take();
        let music = game.music(Ticks(0));
        let piece = if game.songs.playing.is_some() { SONG } else { music.piece };
        let score = storage::piece(piece)?;
        let played = game
            .songs
            .playing
            .as_ref()
            .map_or_else(|| score.muting(&music.arrangement.muted()), |it| score.over(it.recording.clone()));
        let tempo = game.wanted_tempo(played.tempo());
        Ok(Self {
            sounds: Sounds::new(score.clone(), &game.session.content),
            player: Player::start(played.with_tempo(tempo)),
            scores: BTreeMap::from([(piece.to_owned(), score)]),
            piece: piece.to_owned(),
            arrangement: music.arrangement,
            began: Beats(0),
            song_loader,
            tempo,
        })
    }

    /// The song's time. Also gives the game any news of the sound device.
    pub fn now(&mut self, game: &mut Game) -> Micros {
        self.player.beat();
        game.hear(self.player.tempo());
        while let Some(notice) = self.player.take_notice() {
            match notice {
                Notice::NoDevice(cause) => {
                    warn(phrase!("Playing on a silent clock: {cause}", cause));
                    game.has_sound = false;
                    game.notify(tr("There is no sound device, so the beat is silent"));
                }
                Notice::Lost(cause) => {
                    warn(phrase!("The sound has gone: {cause}", cause));
                    game.lose_sound();
                }
                Notice::Found(device) => game.find_sound(&device.name),
                _ => {}
            }
        }
        self.time_at(Instant::now(), game)
    }

    /// The time in the song that reached the player's ear at `instant`.
    pub fn time_at(&self, instant: Instant, game: &Game) -> Micros {
        let Beat(beat) = self.player.beat_at(shifted(instant, -game.settings.audio_offset_ms.get()));
        Micros((beat * 6e10 / game.session.grid.milli_bpm() as f64) as i64)
    }

    pub fn heard_at(&self, beat: Beats, game: &Game) -> Instant {
        shifted(self.player.instant_of(Beat(beat.0 as f64)), game.settings.audio_offset_ms.get())
    }

    pub fn follow(&mut self, game: &mut Game) -> Result<(), Error> {
        let soonest = Ticks((self.player.earliest_cue().0 * Ticks::BEAT.0 as f64).ceil() as i64);
        self.song_loader.serve(game);
        match game.wanted_song(0) {
            Some(wanted) => self.follow_songs(&wanted, game, soonest)?,
            None => game.songs.playing = None,
        }
        // The soundtrack goes on until the first song is ready.
        if game.songs.playing.is_none() {
            self.arrange(game, soonest)?;
        }
        game.music_begins(self.began);
        let is_tune = !game.is_calibrating();
        if is_tune {
            self.sounds.update(game, soonest, |effect, beat, pan| self.player.cue(effect, beat, pan));
        }
        self.player.muffle(is_tune && game.is_muffled());
        self.player.warp(if is_tune { game.unease() } else { 0.0 });
        self.player.set_gain(if game.is_silenced() { 0.0 } else { 1.0 });
        self.player.set_music_gain(f32::from(game.music_volume().amplitude()) / 100.0);
        if game.is_hidden {
            self.player.pause()
        } else {
            self.player.resume()
        }
        Ok(())
    }

    /// Their files have changed. The piece that is playing starts again.
    pub fn forget_scores(&mut self) {
        self.scores.clear();
        self.piece.clear();
    }

    /// Every change falls on the first bar line from `soonest` on.
    fn arrange(&mut self, game: &Game, soonest: Ticks) -> Result<(), Error> {
        let music = game.music(soonest);
        let score = self.score(music.piece)?;
        let tempo = game.wanted_tempo(score.tempo());
        let has_new_tempo = std::mem::replace(&mut self.tempo, tempo) != tempo;
        let has_new_parts = std::mem::replace(&mut self.arrangement, music.arrangement) != music.arrangement;
        if self.piece != music.piece {
            music.piece.clone_into(&mut self.piece);
            self.sounds.use_score(score.clone());
            let line = self.player.play(score.with_tempo(tempo).muting(&music.arrangement.muted()));
            self.began = Beats(line.0.round() as i64);
            return Ok(());
        }
        has_new_tempo.then(|| self.player.set_tempo(tempo));
        has_new_parts.then(|| self.player.mute(&music.arrangement.muted()));
        Ok(())
    }

    fn follow_songs(&mut self, wanted: &Wanted, game: &mut Game, soonest: Ticks) -> Result<(), Error> {
        match game.songs.playing.clone() {
            Some(playing) if playing.wanted == *wanted => {
                let tempo = game.wanted_tempo(playing.recording.tempo());
                (std::mem::replace(&mut self.tempo, tempo) != tempo).then(|| self.player.set_tempo(tempo));
                let is_ready =
                    game.wanted_song(1).is_some_and(|next| self.song_loader.prepare(&next, None, game));
                if is_ready && soonest > (playing.began + playing.length - Beats::ONE).ticks() {
                    game.songs.turn += usize::from(!wanted.is_preview);
                    self.start_song(game, Player::play)?;
                }
            }
            other => {
                // A song that has been corrected goes on from where it is.
                let same = other
                    .filter(|it| it.wanted.path == wanted.path && it.wanted.is_preview == wanted.is_preview);
                let from =
                    same.as_ref().map(|it| it.recording.time_of(Beat((soonest.beat() - it.began).0 as f64)));
                if self.song_loader.prepare(wanted, from, game) {
                    self.start_song(
                        game,
                        if wanted.is_preview || same.is_some() { Player::cut_to } else { Player::play },
                    )?;
                }
            }
        }
        Ok(())
    }

    fn start_song(&mut self, game: &mut Game, start: fn(&mut Player, Score) -> Beat) -> Result<(), Error> {
        let (score, Some(playing)) = (self.score(SONG)?, self.song_loader.take()) else { return Ok(()) };
        let played = score.over(playing.recording.clone());
        game.songs.playing = Some(playing);
        self.tempo = game.wanted_tempo(played.tempo());
        self.began = Beats(start(&mut self.player, played.with_tempo(self.tempo)).0.round() as i64);
        game.songs.playing.iter_mut().for_each(|playing| playing.began = self.began);
        SONG.clone_into(&mut self.piece);
        self.sounds.use_score(score);
        Ok(())
    }

    fn score(&mut self, piece: &str) -> Result<Score, Error> {
        if !self.scores.contains_key(piece) {
            self.scores.insert(piece.to_owned(), storage::piece(piece)?);
        }
        Ok(self.scores[piece].clone())
    }
}

fn shifted(instant: Instant, millis: i64) -> Instant {
    let by = Duration::from_millis(millis.unsigned_abs());
    if millis < 0 { instant.checked_sub(by) } else { instant.checked_add(by) }.unwrap_or(instant)
}
