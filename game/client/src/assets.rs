//! The data, translations and scores that a game is given.

use std::sync::Arc;

use hecatia_assets::EFFECTS;
use hecatia_data::{Files, GameData};
use hecatia_engine::music::Score;
use hecatia_sim::parse::ParseError;

use crate::Error;
use crate::soundtrack::{CALIBRATION, PRACTICE};
use crate::words::Words;

/// Everything that is read from the built-in files and any mod. It is shared, and freed with its last user.
pub struct Assets {
    pub data: Arc<GameData>,
    pub words: Words,
}

impl Assets {
    pub fn load(files: Files) -> Result<Arc<Self>, Error> {
        let data = Arc::new(GameData::load(files)?);
        let words = Words::load(&data.files)?;
        Ok(Arc::new(Self { data, words }))
    }

    /// Loads the game's own files, with no mod.
    pub fn built_in() -> Result<Arc<Self>, Error> {
        Self::load(Files::default())
    }

    /// Parses `music/NAME.score`. Every piece but the bare clicks also gets the sound effects.
    pub fn piece(&self, name: &str) -> Result<Score, Error> {
        let files = &self.data.files;
        let file = format!("music/{name}.score");
        let text = files.text(&file)?.trim_end();
        let effects = if [PRACTICE, CALIBRATION].contains(&name) { "" } else { files.text(EFFECTS.path)? };
        Score::parse(&[text, effects].join("\n")).map_err(|error| {
            // A piece that is cut short must not put the blame on the effects.
            let error = Score::parse(text).err().unwrap_or(error);
            match error.line().checked_sub(text.lines().count().max(1)) {
                Some(line @ 1..) => {
                    Error::text(files.path(EFFECTS.path), ParseError::new(line, error.cause()))
                }
                _ => Error::text(files.path(&file), ParseError::new(error.line(), error.cause())),
            }
        })
    }

    /// Returns the title on the first line of a piece's file.
    pub fn title_of_piece(&self, name: &str) -> &str {
        let text = self.data.files.text(&format!("music/{name}.score")).ok();
        text.and_then(|text| text.lines().next()?.strip_prefix("# ")).unwrap_or_default()
    }
}
