//! Plays the music and sounds that the game asks for, and is the game's clock.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use hecatia_engine::audio::{Notice as AudioNotice, Player};
use hecatia_engine::music::{Beat, Score, Tempo};
use hecatia_sim::units::{Beats, Micros, Ticks};

use super::SongLoader;
use super::parade_audio::ParadeAudioLoader;
use super::selection::{
    arrangement_over_song, clicks_each_beat, is_calibrating, is_muffled, is_silenced, unease, volume,
    wanted_music, wanted_song, wanted_tempo,
};
use crate::parade::{Parade, ParadePhase};
use crate::profile::songs::SongRequest;
use crate::soundtrack::{Arrangement, SONG};
use crate::views::Sounds;
use crate::words::phrase;
use crate::{Assets, Error, Game, warn};

pub struct MusicDirector {
    player: Player,
    song_loader: SongLoader,
    parade_loader: ParadeAudioLoader,
    /// Nothing but the effects is playing, because a parade is paused or loading.
    is_hushed: bool,
    sounds: Sounds,
    /// The pieces that have been read, by name.
    scores: BTreeMap<String, Score>,
    /// The piece, arrangement and tempo that the audio player was last given.
    piece: String,
    arrangement: Arrangement,
    tempo: Tempo,
    /// The bar line that the piece starts on.
    began: Beats,
}

impl MusicDirector {
    /// Starts the music, with the song that `song_loader` has ready if it has one.
    pub fn start(game: &mut Game, mut song_loader: SongLoader) -> Result<Self, Error> {
        game.profile.songs.playing = song_loader.take();
        let music = wanted_music(game, Ticks(0));
        let (piece, arrangement) = if game.profile.songs.playing.is_some() {
            (SONG, arrangement_over_song(game))
        } else {
            (music.piece, music.arrangement)
        };
        let score = game.assets.piece_or_stand_in(piece)?;
        let played = game
            .profile
            .songs
            .playing
            .as_ref()
            .map_or(score.clone(), |it| score.over(it.recording.clone()))
            .muting(&arrangement.muted());
        let tempo = wanted_tempo(game, played.tempo());
        Ok(Self {
            sounds: Sounds::new(score.clone(), &game.run.session.content),
            player: Player::start(played.with_tempo(tempo)),
            scores: BTreeMap::from([(piece.to_owned(), score)]),
            piece: piece.to_owned(),
            arrangement,
            began: Beats(0),
            parade_loader: ParadeAudioLoader::default(),
            is_hushed: false,
            song_loader,
            tempo,
        })
    }

    /// Returns the song's time. It also tells the game when the sound device comes or goes.
    pub fn now(&mut self, game: &mut Game) -> Micros {
        self.player.beat();
        game.hear(self.player.tempo());
        while let Some(notice) = self.player.take_notice() {
            match notice {
                AudioNotice::NoDevice(cause) => {
                    warn(phrase!(&game.assets.words, "Playing on a silent clock: {cause}", cause));
                    game.input.has_sound = false;
                    game.outbox.notify(
                        game.assets.words.tr("There is no sound device, so the beat is silent"),
                        &game.run,
                    );
                }
                AudioNotice::Lost(cause) => {
                    warn(phrase!(&game.assets.words, "The sound has gone: {cause}", cause));
                    game.lose_sound();
                }
                AudioNotice::Found(device) => game.find_sound(&device.name),
                _ => {}
            }
        }
        self.time_at(Instant::now(), game)
    }

    /// Returns the time in the song that reached the player's ear at `instant`.
    pub fn time_at(&self, instant: Instant, game: &Game) -> Micros {
        let Beat(beat) = self.player.beat_at(shifted(instant, -game.profile.settings.audio_offset_ms.get()));
        Micros((beat * 6e10 / game.run.session.grid.milli_bpm() as f64) as i64)
    }

    pub fn heard_at(&self, beat: Beats, game: &Game) -> Instant {
        shifted(self.player.instant_of(Beat(beat.0 as f64)), game.profile.settings.audio_offset_ms.get())
    }

    pub fn follow(&mut self, game: &mut Game) -> Result<(), Error> {
        let soonest = Ticks((self.player.earliest_cue().0 * Ticks::BEAT.0 as f64).ceil() as i64);
        self.song_loader.serve(game);
        if game.run.parade.as_ref().is_some_and(|parade| parade.phase != ParadePhase::Over)
            && !is_calibrating(game)
        {
            self.follow_parade(game)?;
        } else {
            self.is_hushed = false;
            self.follow_game(game, soonest)?;
        }
        if let Some(top) = game.screens.top_mut() {
            top.music_began(self.began);
        }
        let is_tune = !is_calibrating(game);
        if is_tune {
            self.sounds.update(&game.state(), clicks_each_beat(game), soonest, |effect, beat, pan| {
                self.player.cue(effect, beat, pan)
            });
        }
        self.player.muffle(is_tune && is_muffled(game));
        self.player.warp(if is_tune { unease(game.run.session.party()) } else { 0.0 });
        self.player.set_gain(if is_silenced(game) { 0.0 } else { 1.0 });
        self.player.set_music_gain(f32::from(volume(game).amplitude()) / 100.0);
        if game.input.is_hidden {
            self.player.pause()
        } else {
            self.player.resume()
        }
        Ok(())
    }

    /// Drops the parsed scores, because their files have changed. The piece that is playing starts again.
    pub fn forget_scores(&mut self) {
        self.scores.clear();
        self.piece.clear();
    }

    fn follow_game(&mut self, game: &mut Game, soonest: Ticks) -> Result<(), Error> {
        match wanted_song(game, 0) {
            Some(request) => self.follow_songs(&request, game, soonest)?,
            None => game.profile.songs.playing = None,
        }
        // The soundtrack goes on until the first song is ready.
        if game.profile.songs.playing.is_none() {
            self.arrange(game, soonest)?;
        } else if self.arrangement != arrangement_over_song(game) {
            self.arrangement = arrangement_over_song(game);
            self.player.mute(&self.arrangement.muted());
        }
        Ok(())
    }

    /// Falls silent while a parade is held, and starts its audio once that has loaded.
    fn follow_parade(&mut self, game: &mut Game) -> Result<(), Error> {
        game.profile.songs.playing = None;
        if game.run.parade.as_ref().is_some_and(Parade::is_dancing) {
            return Ok(());
        }
        let arrangement = arrangement_over_song(game);
        let effects = self.score(SONG, &game.assets)?;
        let Some(parade) = &mut game.run.parade else { return Ok(()) };
        if !std::mem::replace(&mut self.is_hushed, true) {
            self.player.cut_to(effects.muting(&arrangement.muted()));
            SONG.clone_into(&mut self.piece);
            self.arrangement = arrangement;
            self.sounds.use_score(effects);
        } else if parade.phase == ParadePhase::Loading {
            match self.parade_loader.poll(parade.music()) {
                Some(Ok(recording)) => {
                    self.is_hushed = false;
                    let began = self.player.cut_to(effects.over(recording).muting(&arrangement.muted()));
                    parade.music_began(Beats(began.0.round() as i64));
                }
                Some(Err(error)) => {
                    warn(&error);
                    game.run.parade = None;
                    game.notify(error);
                }
                None => {}
            }
        }
        Ok(())
    }

    /// Changes the piece, its parts or its tempo, on the first bar line from `soonest` on.
    fn arrange(&mut self, game: &Game, soonest: Ticks) -> Result<(), Error> {
        let music = wanted_music(game, soonest);
        let score = self.score(music.piece, &game.assets)?;
        let tempo = wanted_tempo(game, score.tempo());
        let has_new_tempo = self.tempo != tempo;
        let has_new_parts = self.arrangement != music.arrangement;
        self.tempo = tempo;
        self.arrangement = music.arrangement;
        if self.piece != music.piece {
            music.piece.clone_into(&mut self.piece);
            self.sounds.use_score(score.clone());
            let line = self.player.play(score.with_tempo(tempo).muting(&music.arrangement.muted()));
            self.began = Beats(line.0.round() as i64);
            return Ok(());
        }
        if has_new_tempo {
            self.player.set_tempo(tempo);
        }
        if has_new_parts {
            self.player.mute(&music.arrangement.muted());
        }
        Ok(())
    }

    fn follow_songs(&mut self, request: &SongRequest, game: &mut Game, soonest: Ticks) -> Result<(), Error> {
        match game.profile.songs.playing.clone() {
            Some(playing) if playing.request == *request => {
                let tempo = wanted_tempo(game, playing.recording.tempo());
                if self.tempo != tempo {
                    self.tempo = tempo;
                    self.player.set_tempo(tempo);
                }
                let is_ready =
                    wanted_song(game, 1).is_some_and(|next| self.song_loader.prepare(&next, None, game));
                if is_ready && soonest > (playing.began + playing.length - Beats::ONE).ticks() {
                    game.profile.songs.turn += usize::from(!request.is_preview);
                    self.start_song(game, Player::play)?;
                }
            }
            other => {
                // A song that has been corrected goes on from where it is.
                let same = other.filter(|it| {
                    it.request.path == request.path && it.request.is_preview == request.is_preview
                });
                let from =
                    same.as_ref().map(|it| it.recording.time_of(Beat((soonest.beat() - it.began).0 as f64)));
                if self.song_loader.prepare(request, from, game) {
                    self.start_song(
                        game,
                        if request.is_preview || same.is_some() { Player::cut_to } else { Player::play },
                    )?;
                }
            }
        }
        Ok(())
    }

    fn start_song(&mut self, game: &mut Game, start: fn(&mut Player, Score) -> Beat) -> Result<(), Error> {
        let score = self.score(SONG, &game.assets)?;
        let Some(playing) = self.song_loader.take() else {
            return Ok(());
        };
        self.arrangement = arrangement_over_song(game);
        let played = score.over(playing.recording.clone()).muting(&self.arrangement.muted());
        game.profile.songs.playing = Some(playing);
        self.tempo = wanted_tempo(game, played.tempo());
        self.began = Beats(start(&mut self.player, played.with_tempo(self.tempo)).0.round() as i64);
        if let Some(playing) = &mut game.profile.songs.playing {
            playing.began = self.began;
        }
        SONG.clone_into(&mut self.piece);
        self.sounds.use_score(score);
        Ok(())
    }

    fn score(&mut self, piece: &str, assets: &Assets) -> Result<Score, Error> {
        if !self.scores.contains_key(piece) {
            self.scores.insert(piece.to_owned(), assets.piece_or_stand_in(piece)?);
        }
        Ok(self.scores[piece].clone())
    }
}

fn shifted(instant: Instant, millis: i64) -> Instant {
    let by = Duration::from_millis(millis.unsigned_abs());
    if millis < 0 { instant.checked_sub(by) } else { instant.checked_add(by) }.unwrap_or(instant)
}
