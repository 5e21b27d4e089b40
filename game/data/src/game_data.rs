//! The content, parsed and checked, and the worlds that are made from it.

use std::path::Path;
use std::sync::Arc;

use hecatia_sim::content::{Content, ContentError, ContentFiles, Story};
use hecatia_sim::journey::load_route;
use hecatia_sim::parse::{ParseError, unknown};
use hecatia_sim::world::{Room, World};
use hecatia_worldgen::{GeneratorData, WorldParams, WorldSize, generate};

use crate::read::parse_room;
use crate::{FileError, Files};

/// Everything that decides how the game plays, parsed and checked.
pub struct GameData {
    pub files: Files,
    pub content: Arc<Content>,
    pub generator: GeneratorData,
    pub story: Arc<Story>,
    texts: ContentFiles,
}

/// What a new world is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorldSource {
    /// The authored route, with this seed.
    Route(u64),

    Generated(WorldParams),
}

impl WorldSource {
    pub fn is_campaign(self) -> bool {
        self.params().is_some_and(|params| params.size == WorldSize::Campaign)
    }

    pub fn params(self) -> Option<WorldParams> {
        match self {
            Self::Route(_) => None,
            Self::Generated(params) => Some(params),
        }
    }
}

impl GameData {
    pub fn load(files: Files) -> Result<Self, FileError> {
        let texts = files.rule_files();
        let locate = |error: ContentError| files.locate(&error.file, error.error);
        let content = Arc::new(Content::load(&texts).map_err(locate)?);
        let generator = GeneratorData::load(&texts, content.clone()).map_err(locate)?;
        let story = Arc::new(texts.parse("content/story.txt", Story::parse).map_err(locate)?);
        for name in texts.0.keys().filter(|name| name.ends_with(".room")) {
            texts.parse(name, |text| check_skins(text, &generator)).map_err(locate)?;
        }
        Ok(Self { files, content, generator, story, texts })
    }

    pub fn world(&self, source: WorldSource) -> Result<Arc<World>, FileError> {
        Ok(Arc::new(match source {
            WorldSource::Generated(params) => generate(params, &self.generator)
                .map_err(|error| FileError::new(self.files.path("content/generator.ron"), error))?,
            WorldSource::Route(seed) => load_route(&self.texts, seed, &self.content)
                .map_err(|error| self.files.locate(&error.file, error.error))?,
        }))
    }

    /// Parses `rooms/NAME.room`.
    pub fn room(&self, name: &str) -> Result<Room, FileError> {
        self.parse(&format!("rooms/{name}.room"), |text| Room::parse(text, &self.content))
    }

    /// Reads the room file or the map from Tiled at `path`.
    pub fn read_room(&self, path: &Path) -> Result<Room, FileError> {
        parse_room(path, |text| {
            let room = Room::parse(text, &self.content)?;
            check_skins(text, &self.generator).map(|()| room)
        })
    }

    /// Parses the text file that has this path under `assets`.
    pub fn parse<T>(
        &self,
        file: &str,
        parse: impl FnOnce(&str) -> Result<T, ParseError>,
    ) -> Result<T, FileError> {
        parse(self.files.text(file)?).map_err(|error| self.files.locate(file, error))
    }
}

/// Checks the skins that a room file names. The simulation, which parses it, knows of none.
fn check_skins(room: &str, generator: &GeneratorData) -> Result<(), ParseError> {
    for (number, line) in (1..).zip(room.lines()) {
        if let ["skin", name] | ["facade", _, name] = line.split_whitespace().collect::<Vec<_>>()[..]
            && generator.skin(name).is_none()
        {
            let known = generator.skins.iter().map(|skin| &skin.name);
            return Err(ParseError::new(number, unknown("a skin", name, known)));
        }
    }
    Ok(())
}
