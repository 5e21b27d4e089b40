//! The content, scores and pictures that the game is using: the built-in ones, under any overlay.

use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use hecatia_assets::{EFFECTS, Text};
use hecatia_data::{Files, GameData, WorldSource};
use hecatia_engine::music::Score;
use hecatia_sim::content::{Content, Story};
use hecatia_sim::parse::ParseError;
use hecatia_sim::world::{Room, World};
use hecatia_worldgen::{GeneratorData, WorldParams};

use super::Catalogue;
use crate::Error;

/// A click on each beat, and three clicks and a rest.
pub const PRACTICE: &str = "practice";
pub const CALIBRATION: &str = "calibration";

/// What is parsed from the files is kept with them.
pub struct Assets {
    pub data: Arc<GameData>,
    pub words: Catalogue,
}

/// None is ever freed, so anything may hold on to a part of one. Only a reload makes another.
static IN_USE: LazyLock<RwLock<&'static Assets>> =
    LazyLock::new(|| RwLock::new(Assets::of(Files::default()).expect("the built-in files are sound")));

impl Assets {
    pub fn of(files: Files) -> Result<&'static Self, Error> {
        let data = Arc::new(GameData::load(files)?);
        let words = data.parse("content/words.po", Catalogue::parse)?;
        Ok(Box::leak(Box::new(Self { data, words })))
    }

    /// Gives those that were in use.
    pub fn take_up(&'static self) -> &'static Self {
        std::mem::replace(&mut IN_USE.write().unwrap_or_else(PoisonError::into_inner), self)
    }

    pub fn in_use() -> &'static Self {
        *IN_USE.read().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn files() -> &'static Files {
    &Assets::in_use().data.files
}

pub fn parse_asset<T>(name: &str, parse: impl FnOnce(&str) -> Result<T, ParseError>) -> Result<T, Error> {
    Ok(Assets::in_use().data.parse(name, parse)?)
}

pub fn builtin<T>(asset: Text, parse: impl FnOnce(&str) -> Result<T, ParseError>) -> Result<T, Error> {
    parse_asset(asset.path, parse)
}

pub fn builtin_room(asset: Text) -> Result<Room, Error> {
    let content = content()?;
    builtin(asset, |text| Room::parse(text, &content))
}

pub fn content() -> Result<Arc<Content>, Error> {
    Ok(Assets::in_use().data.content.clone())
}

pub fn recipes() -> Result<&'static GeneratorData, Error> {
    Ok(&Assets::in_use().data.generator)
}

pub fn story() -> Result<&'static Story, Error> {
    Ok(&Assets::in_use().data.story)
}

pub fn words() -> Result<&'static Catalogue, Error> {
    Ok(&Assets::in_use().words)
}

/// The piece in `music/NAME.score`. All but the bare clicks have the sound effects.
pub fn piece(name: &str) -> Result<Score, Error> {
    let file = format!("music/{name}.score");
    let text = files().text(&file)?.trim_end();
    let effects = if [PRACTICE, CALIBRATION].contains(&name) { "" } else { files().text(EFFECTS.path)? };
    Score::parse(&[text, effects].join("\n")).map_err(|error| {
        // A piece that is cut short must not put the blame on the effects.
        let error = Score::parse(text).err().unwrap_or(error);
        match error.line().checked_sub(text.lines().count().max(1)) {
            Some(line @ 1..) => Error::text(files().path(EFFECTS.path), ParseError::new(line, error.cause())),
            _ => Error::text(files().path(&file), ParseError::new(error.line(), error.cause())),
        }
    })
}

/// What the first line of a piece's file calls it.
pub fn title_of_piece(name: &str) -> &'static str {
    let text = files().text(&format!("music/{name}.score")).ok();
    text.and_then(|text| text.lines().next()?.strip_prefix("# ")).unwrap_or_default()
}

pub fn route(seed: u64) -> Result<Arc<World>, Error> {
    Ok(Assets::in_use().data.world(WorldSource::Route(seed))?)
}

pub fn world(params: WorldParams) -> Result<Arc<World>, Error> {
    Ok(Assets::in_use().data.world(WorldSource::Generated(params))?)
}
