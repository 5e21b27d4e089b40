//! The data, translations and scores that a game is given.

use std::sync::Arc;

use hecatia_assets::EFFECTS;
use hecatia_data::{Files, GameData};
use hecatia_engine::music::Score;
use hecatia_sim::parse::ParseError;

use crate::Error;
use crate::bestiary::BestiaryNotes;
use crate::feats::Feats;
use crate::garden::GardenPlan;
use crate::music::mod_audio::{self, ModAudio};
use crate::remarks::Remarks;
use crate::soundtrack::{CALIBRATION, PRACTICE, SONG, STAND_IN};
use crate::words::Words;

/// The score under a piece that is only a file. It gives the effects a chord that is neither major nor minor.
const NO_NOTES: &str = "format 1\ntempo 120\nbeats-per-bar 4\nsection bar\n  chords Asus2\nplay bar";

/// Everything that is read from the built-in files and any mod. It is shared, and freed with its last user.
pub struct Assets {
    pub data: Arc<GameData>,
    pub words: Words,
    pub remarks: Remarks,
    pub feats: Feats,
    pub bestiary: BestiaryNotes,
    pub audio: ModAudio,
    pub garden: GardenPlan,
}

impl Assets {
    pub fn load(files: Files) -> Result<Arc<Self>, Error> {
        Self::load_after(files, None)
    }

    /// Does as [`Self::load`], but shares the audio that has not changed.
    pub fn reload(&self, files: Files) -> Result<Arc<Self>, Error> {
        Self::load_after(files, Some(self))
    }

    fn load_after(files: Files, earlier: Option<&Self>) -> Result<Arc<Self>, Error> {
        let data = Arc::new(GameData::load(files)?);
        let words = Words::load(&data.files)?;
        let remarks = Remarks::load(&data)?;
        let feats = Feats::load(&data.files)?;
        let bestiary = BestiaryNotes::load(&data.files)?;
        let audio = ModAudio::load(&data, earlier.map(|it| (&it.data.files, &it.audio)))?;
        let garden = GardenPlan::load(&data)?;
        let assets = Self { data, words, remarks, feats, bestiary, audio, garden };
        if assets.audio.has_effects() {
            mod_audio::check_names(&assets.data.files, "sounds/", "a sound effect", &assets.effect_names()?)?;
        }
        Ok(Arc::new(assets))
    }

    /// Returns the names of the effects that a file can stand for.
    fn effect_names(&self) -> Result<Vec<String>, Error> {
        let content = &self.data.content;
        let warnings = content.cast.foes.iter().map(|foe| format!("warn-{}", foe.name));
        let voices = content.charms.iter().map(|charm| format!("charm-{}", charm.name));
        let hazards = content.cast.room_hazards.iter().map(|class| format!("hazard-{}", class.name));
        let calls = content.cast.hallway_foes.iter().map(|foe| format!("call-{}", foe.name));
        let optional = warnings.chain(voices).chain(hazards).chain(calls);
        Ok(self.score(SONG)?.effect_names().map(str::to_owned).chain(optional).collect())
    }

    /// Loads the game's own files, with no mod.
    pub fn built_in() -> Result<Arc<Self>, Error> {
        Self::load(Files::default())
    }

    /// Returns a piece, with whatever files the mods give for it and for its effects.
    pub fn piece(&self, name: &str) -> Result<Score, Error> {
        let mut score = self.score(name)?;
        if !is_bare(name) {
            score = self.audio.with_effects(score);
        }
        Ok(match self.audio.piece(name) {
            Some(piece) => piece.music.under(&score),
            None => score,
        })
    }

    /// Parses `music/NAME.score`. Every piece but the bare clicks also gets the sound effects.
    fn score(&self, name: &str) -> Result<Score, Error> {
        let files = &self.data.files;
        let file = format!("music/{name}.score");
        let is_only_a_file = self.audio.piece(name).is_some_and(|piece| !piece.has_score);
        let text = if is_only_a_file { NO_NOTES } else { files.text(&file)?.trim_end() };
        let effects = if is_bare(name) { "" } else { files.text(EFFECTS.path)? };
        Score::parse(&[text, effects].join("\n")).map_err(|error| {
            // A piece that is cut short must not put the blame on the effects.
            let error = Score::parse(text).err().unwrap_or(error);
            match error.line().checked_sub(text.lines().count().max(1)) {
                Some(line @ 1..) => files.locate(EFFECTS.path, ParseError::new(line, error.cause())).into(),
                _ => files.locate(&file, ParseError::new(error.line(), error.cause())).into(),
            }
        })
    }

    /// Does as [`Self::piece`], but gives another for one that is gone. A saved world may name any piece.
    pub fn piece_or_stand_in(&self, name: &str) -> Result<Score, Error> {
        self.piece(if self.has_piece(name) { name } else { STAND_IN })
    }

    pub fn has_piece(&self, name: &str) -> bool {
        self.audio.piece(name).is_some() || self.data.files.bytes(&format!("music/{name}.score")).is_some()
    }

    /// Returns the title on the first line of a piece's score, or the one that is given with its audio.
    pub fn title_of_piece(&self, name: &str) -> &str {
        if let Some(piece) = self.audio.piece(name) {
            return &piece.title;
        }
        let text = self.data.files.text(&format!("music/{name}.score")).ok();
        text.and_then(|text| text.lines().next()?.strip_prefix("# ")).unwrap_or_default()
    }
}

/// Returns whether a piece is only clicks, with no sound effects.
fn is_bare(piece: &str) -> bool {
    [PRACTICE, CALIBRATION].contains(&piece)
}

#[cfg(test)]
mod tests {
    use hecatia_sim::units::Micros;

    use super::*;
    use crate::Presenter;
    use crate::demo::Demo;
    use crate::screens::RunCommand;
    use crate::screens::story::StoryScreen;
    use crate::testing::content;

    #[test]
    fn a_reload_frees_the_old_assets() {
        let mut game = Demo::title(&Assets::built_in().unwrap(), 0).unwrap();
        let old_assets = Arc::downgrade(&game.assets);
        let old_data = Arc::downgrade(&game.assets.data);
        let old_content = Arc::downgrade(&game.assets.data.content);
        let old_story = Arc::downgrade(&game.assets.data.story);
        game.execute(RunCommand::Start(hecatia_data::WorldSource::Route(0)));
        game.open(StoryScreen::named("opening", &game.state()).unwrap());
        game.advance(Micros::from_millis(1000));
        let mut presenter = Presenter::new(&game).unwrap();
        presenter.update(&game).unwrap();

        game.assets = Assets::built_in().unwrap();
        presenter = Presenter::new(&game).unwrap();
        game.reload_run(None).unwrap();
        presenter.update(&game).unwrap();
        let holders = [
            old_assets.strong_count(),
            old_data.strong_count(),
            old_content.strong_count(),
            old_story.strong_count(),
        ];
        assert_eq!(holders, [0; 4]);
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        let expected = hecatia_sim::world::Room::parse("123\n#.#", &content()).unwrap();
        let file = tempfile::NamedTempFile::new().unwrap();
        for saved in [
            b"123\r\n#.#\r\n".to_vec(),
            b"123\r#.#".to_vec(),
            b"\xef\xbb\xbf123 \t\n#.#\n\n\n".to_vec(),
            utf16("\u{feff}123\r\n#.#", u16::to_le_bytes),
            utf16("\u{feff}123\n#.#", u16::to_be_bytes),
        ] {
            std::fs::write(file.path(), &saved).unwrap();
            assert_eq!(hecatia_data::read_room(file.path(), &content()).unwrap(), expected, "{saved:?}");
        }
        std::fs::write(file.path(), utf16("123\n#.#", u16::to_le_bytes)).unwrap();
        let refusal = hecatia_data::read_room(file.path(), &content()).unwrap_err();
        assert!(refusal.cause.contains("UTF-16"), "{refusal}");
    }

    #[test]
    fn a_piece_that_is_gone_gets_a_stand_in() {
        let assets = crate::testing::assets();
        assert!(assets.piece("gone").is_err());
        assert_eq!(
            assets.piece_or_stand_in("gone").unwrap().tempo(),
            assets.piece(STAND_IN).unwrap().tempo()
        );
    }
}
