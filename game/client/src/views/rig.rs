//! Reads the parts of a puppet's rig, to dress a body in an outfit and to draw puppets in menus.
//!
//! The engine reads a rig again when it makes a puppet of it, and reports any fault.

use std::fmt::Write;

use hecatia_data::Files;
use hecatia_engine::draw::stage::Puppet;
use hecatia_engine::draw::{Color, Image};
use hecatia_engine::{UVec2, Vec2};
use hecatia_sim::units::Body;

use crate::Error;
use crate::profile::Outfit;

/// An outfit's part of this name and then a body part's is worn over that part. Any other replaces its namesake.
const OVER: &str = "over-";

pub struct Rig {
    /// For messages.
    path: String,
    /// The lines before the parts.
    header: String,
    pub anchor: Vec2,
    /// From the back to the front.
    pub parts: Vec<RigPart>,
    pub sheets: Vec<Image>,
}

#[derive(Clone)]
pub struct RigPart {
    pub name: String,
    /// Which of the rig's sheets it is cut from, and where.
    pub sheet: usize,
    pub from: UVec2,
    pub size: UVec2,
    pub at: Vec2,
    pub pivot: Vec2,
    pub parent: Option<String>,
    pub is_hidden: bool,
}

impl Rig {
    /// Reads `baked/stage/puppets/NAME`.
    pub fn load(files: &Files, name: &str) -> Result<Self, Error> {
        let [rig, png] = ["rig", "png"].map(|ending| format!("baked/stage/puppets/{name}.{ending}"));
        let picture = files.bytes(&png).ok_or_else(|| Error::file(files.path(&png), "it is missing"))?;
        let sheet = Image::from_png(picture).map_err(|error| Error::file(files.path(&png), error))?;
        let (mut header, mut anchor, mut parts) = (String::new(), Vec2::ZERO, Vec::new());
        for line in files.text(&rig)?.lines() {
            let words: Vec<_> = line.split_whitespace().collect();
            if words.first() == Some(&"part") {
                let unclear = || Error::file(files.path(&rig), format_args!("`{line}` is not a whole part"));
                parts.push(RigPart::parse(&words).ok_or_else(unclear)?);
            } else {
                anchor = after(&words, "anchor").and_then(pair).unwrap_or(anchor);
                header.extend([line, "\n"]);
            }
        }
        Ok(Self { path: files.path(&rig), header, anchor, parts, sheets: vec![sheet] })
    }

    /// Reads a body's rig, with the parts of `OUTFIT-BODY` on it.
    pub fn dressed(files: &Files, body: Body, outfit: Outfit) -> Result<Self, Error> {
        let mut rig = Self::load(files, body.name())?;
        if outfit == Outfit::Usual {
            return Ok(rig);
        }
        let clothes = Self::load(files, &format!("{}-{}", outfit.name(), body.name()))?;
        for garment in clothes.parts {
            let under = garment.name.strip_prefix(OVER);
            // A mod's body may lack the part.
            let Some(index) = rig.parts.iter().position(|part| part.name == under.unwrap_or(&garment.name))
            else {
                continue;
            };
            let own = &rig.parts[index];
            let parent = if under.is_some() { Some(own.name.clone()) } else { own.parent.clone() };
            let replaced = if under.is_some() { index + 1..index + 1 } else { index..index + 1 };
            let worn = RigPart { sheet: rig.sheets.len(), pivot: own.pivot, parent, ..garment };
            rig.parts.splice(replaced, [worn]);
        }
        rig.sheets.extend(clothes.sheets);
        Ok(rig)
    }

    /// Makes a puppet for the stage, from the sheets laid one under another.
    pub fn to_puppet(&self) -> Result<Puppet, Error> {
        let top_of = |sheet: usize| self.sheets[..sheet].iter().map(|image| image.size().y).sum::<u32>();
        let width = self.sheets.iter().map(|image| image.size().x).max().unwrap_or(1);
        let size = UVec2::new(width, top_of(self.sheets.len()));
        let mut whole = Image::from_fn(size, |_| Color::CLEAR);
        for (index, sheet) in self.sheets.iter().enumerate() {
            whole.paste(sheet, UVec2::new(0, top_of(index)));
        }
        let mut text = self.header.clone();
        for RigPart { name, sheet, from, size, at, pivot, parent, is_hidden } in &self.parts {
            let from = *from + UVec2::Y * top_of(*sheet);
            let parent = parent.as_ref().map_or(String::new(), |parent| format!(" parent {parent}"));
            let hidden = if *is_hidden { " hidden" } else { "" };
            _ = writeln!(
                text,
                "part {name} {}x{} from {},{} at {},{} pivot {},{}{parent}{hidden}",
                size.x, size.y, from.x, from.y, at.x, at.y, pivot.x, pivot.y
            );
        }
        Ok(Puppet::from_image(&self.path, &text, &whole)?)
    }
}

impl RigPart {
    fn parse(words: &[&str]) -> Option<Self> {
        let rest = words.get(2..)?;
        let pair_after = |key| pair(after(rest, key)?);
        Some(Self {
            name: words[1].to_owned(),
            sheet: 0,
            from: pair_after("from")?.as_uvec2(),
            size: pair(rest.first()?)?.as_uvec2(),
            at: pair_after("at")?,
            pivot: pair_after("pivot")?,
            parent: after(rest, "parent").map(str::to_owned),
            is_hidden: rest.contains(&"hidden"),
        })
    }
}

fn after<'a>(words: &[&'a str], key: &str) -> Option<&'a str> {
    words.iter().skip_while(|&&word| word != key).nth(1).copied()
}

fn pair(text: &str) -> Option<Vec2> {
    let (x, y) = text.split_once([',', 'x'])?;
    Some(Vec2::new(x.parse().ok()?, y.parse().ok()?))
}
