//! The fonts that mods bring, in `fonts/`. The header `X-Hecatia-Fonts` of `words.po` may give their order and sizes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use hecatia_data::{FileError, Files};
use hecatia_engine::draw::{Atlas, Font};
use hecatia_sim::parse::{ParseError, quoted, unknown};

use super::Words;
use super::catalogue::{FILE, FontList};
use crate::views::script::SONG_FONT;

/// The name in a list for the game's pixel font.
const PIXEL: &str = "pixel";
/// In the art's pixels. A line is 11 high.
const SIZES: std::ops::RangeInclusive<f32> = 4.0..=16.0;
/// The sizes that a font is given by its capitals, which some scripts' fonts have only as an afterthought.
const FITTED_SIZES: [f32; 2] = [8.0, 10.0];

/// One entry of a list, such as `NotoSansCJK.ttc#2 9px`.
#[derive(Debug, PartialEq)]
struct Choice<'a> {
    name: &'a str,
    index: u32,
    size: Option<f32>,
}

impl Words {
    /// Returns the font of all the game's text: each mod's fonts, the last mod's first, and then the game's own.
    pub fn font(&self, atlas: &mut Atlas, files: &Files, pixel: &Font) -> Result<Font, FileError> {
        let mut chain = Vec::new();
        for (folder, fonts) in files.fonts_by_mod().rev() {
            let list = self.font_lists.iter().find(|list| Path::new(&list.path) == folder.join(FILE));
            let unlisted = || fonts.keys().map(|name| Choice { name, index: 0, size: None }).collect();
            for choice in list.map(|list| list.choices(fonts)).transpose()?.unwrap_or_else(unlisted) {
                chain.push(match fonts.get(choice.name) {
                    None => pixel.clone(),
                    Some(bytes) => choice
                        .load(atlas, bytes, pixel)
                        .map_err(|error| FileError::new(folder.join("fonts").join(choice.name), error))?,
                });
            }
        }
        chain.push(pixel.clone());
        // With no mod, the pixel font has every character, and alone it is faster.
        if !files.folders().is_empty() {
            chain.push(SONG_FONT.clone());
        }
        let font = chain[1..].iter().fold(chain[0].clone(), |font, next| font.fallback(next));
        Ok(font.with_lines(pixel.line_height(), pixel.baseline()))
    }

    /// Returns the characters that `font` lacks, by the file that uses them.
    pub fn missing_characters(&self, files: &Files, font: &Font) -> BTreeMap<String, BTreeSet<char>> {
        let mut missing = BTreeMap::<_, BTreeSet<_>>::new();
        let mut note = |path: &str, text: &str| {
            for character in font.missing(text) {
                missing.entry(path.to_owned()).or_default().insert(character);
            }
        };
        for (path, text) in files.layers(FILE) {
            for translation in Self::parse(text).unwrap_or_default().translations() {
                note(&path, translation);
            }
        }
        let is_shown =
            |name: &str| name != FILE && (name.starts_with("content/") || name.starts_with("rooms/"));
        for name in files.names(is_shown) {
            let comment = if name.ends_with(".ron") { "//" } else { "#" };
            for (path, text) in files.layers(&name) {
                for line in
                    text.lines().filter(|line| !line.is_ascii() && !line.trim_start().starts_with(comment))
                {
                    note(&path, line);
                }
            }
        }
        missing
    }
}

impl FontList {
    fn choices<'a>(&'a self, fonts: &'a BTreeMap<String, Vec<u8>>) -> Result<Vec<Choice<'a>>, FileError> {
        let entries = self.fonts.split(',').map(str::trim).filter(|entry| !entry.is_empty());
        let choices = entries.map(|entry| {
            let choice = Choice::parse(entry.strip_prefix("fonts/").unwrap_or(entry))?;
            let names = || fonts.keys().map(String::as_str).chain([PIXEL]);
            match names().find(|name| name.eq_ignore_ascii_case(choice.name)) {
                Some(name) => Ok(Choice { name, ..choice }),
                None => Err(unknown("a font in this mod's `fonts` folder", choice.name, names())),
            }
        });
        choices
            .collect::<Result<_, String>>()
            .map_err(|cause| FileError::at(&self.path, ParseError::new(self.line, cause)))
    }
}

impl<'a> Choice<'a> {
    fn parse(entry: &'a str) -> Result<Self, String> {
        let (file, size) = match entry.strip_suffix("px").and_then(|rest| rest.trim_end().rsplit_once(' ')) {
            None => (entry, None),
            Some((file, size)) => match size.parse().ok().filter(|size| SIZES.contains(size)) {
                Some(size) => (file.trim_end(), Some(size)),
                None => {
                    return Err(format!(
                        "a font's size is from {} to {} px, not {}",
                        SIZES.start(),
                        SIZES.end(),
                        quoted(size)
                    ));
                }
            },
        };
        let numbered = file.rsplit_once('#').and_then(|(name, index)| Some((name, index.parse().ok()?)));
        let (name, index) = numbered.unwrap_or((file, 0));
        Ok(Self { name, index, size })
    }

    /// Unless its size is given, the font's capitals are as tall as the pixel font's.
    fn load(&self, atlas: &mut Atlas, bytes: &[u8], pixel: &Font) -> Result<Font, hecatia_engine::Error> {
        let font = Font::from_collection(atlas, bytes, self.index, 1.0)?;
        let fitted = (pixel.capital_height() / font.capital_height()).clamp(FITTED_SIZES[0], FITTED_SIZES[1]);
        Ok(font.resized(self.size.unwrap_or(fitted)))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const INTER: &[u8] = include_bytes!("../../../../engine/examples/assets/Inter.ttf");
    const ARABIC: &[u8] = include_bytes!("../../../../engine/examples/assets/NotoSansArabic-sample.ttf");

    /// Returns the font of a mod with this header and these fonts, and the characters that it lacks.
    fn load(header: &str, fonts: &[(&str, &[u8])]) -> Result<(Font, String), FileError> {
        let folder = tempfile::tempdir().unwrap();
        for part in ["content", "fonts"] {
            fs::create_dir(folder.path().join(part)).unwrap();
        }
        let words =
            format!("# 말\nmsgid \"\"\nmsgstr \"\"\n\"{header}\\n\"\nmsgid \"Go!\"\nmsgstr \"Ж 東 ث 한 →\"");
        fs::write(folder.path().join(FILE), words).unwrap();
        let items = "// 말\n(format: 2, items: [(name: \"food\", title: \"밥\")])";
        fs::write(folder.path().join("content/items.ron"), items).unwrap();
        for (name, bytes) in fonts {
            fs::write(folder.path().join("fonts").join(name), bytes).unwrap();
        }
        let files = Files::read(&[folder.path().to_owned()])?;
        let words = Words::load(&files)?;
        let font = words.font(&mut Atlas::new(), &files, &pixel())?;
        let missing = words.missing_characters(&files, &font).into_values().flatten().collect();
        Ok((font, missing))
    }

    fn pixel() -> Font {
        Font::builtin(&mut Atlas::new()).unwrap()
    }

    #[test]
    fn a_mods_font_is_for_everything_and_fits_the_pixel_fonts_lines() {
        let (font, _) = load("Language: ru", &[("Inter.TTF", INTER)]).unwrap();
        assert_ne!(font.width("Hell"), pixel().width("Hell"));
        assert_eq!(font.width("♪"), pixel().width("♪"));
        assert_eq!((font.line_height(), font.baseline()), (11.0, 7.0));
        assert!((font.capital_height() - 7.0).abs() < 0.01);
    }

    #[test]
    fn the_header_gives_the_order_and_the_sizes() {
        let fonts = [("My Font.ttf", INTER)];
        let (small, _) = load("X-Hecatia-Fonts: pixel, my font.ttf#0 5px", &fonts).unwrap();
        let (large, _) = load("X-Hecatia-Fonts: pixel, My Font.ttf 10 px", &fonts).unwrap();
        assert_eq!(small.width("Hell"), pixel().width("Hell"));
        assert_eq!(small.width("Ж") * 2.0, large.width("Ж"));
    }

    #[test]
    fn the_characters_that_no_font_has_are_found_outside_comments() {
        assert_eq!(load("Language: ko", &[]).unwrap().1, "밥ث한");
        assert_eq!(load("Language: ko", &[("a.ttf", ARABIC)]).unwrap().1, "밥한");
        let files = Files::default();
        assert_eq!(Words::load(&files).unwrap().missing_characters(&files, &pixel()), BTreeMap::new());
    }

    #[test]
    fn a_fault_names_the_font_or_the_line_of_the_header() {
        for (header, bytes, expected) in [
            ("X-Hecatia-Fonts: Intre.ttf", INTER, ["words.po:4", "Inter.ttf"]),
            ("X-Hecatia-Fonts: Inter.ttf 40px", INTER, ["words.po:4", "from 4 to 16"]),
            ("X-Hecatia-Fonts: Inter.ttf#1", INTER, ["Inter.ttf: ", "no font number 1"]),
            ("Language: ru", &INTER[..5000], ["Inter.ttf: ", "cut short"]),
        ] {
            let error = load(header, &[("Inter.ttf", bytes)]).unwrap_err().to_string();
            assert!(expected.iter().all(|part| error.contains(part)), "{error}");
        }
    }
}
