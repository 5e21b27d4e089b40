//! Reads pixel art written as text. `docs/art.md` has the format.

use hecatia_engine::draw::{Color, Image};
use hecatia_engine::{UVec2, Vec2, uvec2, vec2};

use crate::palette::Palette;
use crate::{Fault, autotile, lines_of};

const WASH: &str = "expected `wash off`, or `wash RRGGBB PERCENT` and perhaps `except CHARACTERS`";

/// A sprite's frames: at least one, all of one size.
pub struct Strip {
    pub name: String,
    pub anchor: Vec2,
    pub frames: Vec<Image>,
}

pub fn parse(text: &str, palette: &Palette) -> Result<Vec<Strip>, Fault> {
    let mut strips = Vec::new();
    let mut autotiles = Vec::new();
    let mut colors = palette.clone();
    let mut lines = lines_of(text)?;
    while let Some((number, line)) = lines.next() {
        let unclear = || {
            (number, "expected `sprite NAME WxH anchor X,Y`, `autotile NAME split ROW` or `wash`".to_owned())
        };
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["wash", ref words @ ..] => colors = wash(words, palette).ok_or((number, WASH.to_owned()))?,
            ["autotile", name, "split", row] => {
                autotiles.push((number, name, row.parse().map_err(|_| unclear())?))
            }
            ["sprite", name, size, "anchor", anchor] => {
                let size = pair(size, 'x')
                    .map(|(x, y)| uvec2(x, y))
                    .filter(|size| size.min_element() > 0)
                    .ok_or_else(unclear)?;
                let anchor = pair(anchor, ',').map(|(x, y)| vec2(x, y)).ok_or_else(unclear)?;
                let rows: Vec<_> = lines.by_ref().take(size.y as usize).collect();
                if rows.len() < size.y as usize {
                    return Err((number, format!("{name} has {} of its {} rows", rows.len(), size.y)));
                }
                strips.push(Strip { name: name.to_owned(), anchor, frames: frames(&rows, size, &colors)? });
            }
            _ => return Err(unclear()),
        }
    }
    for (number, name, split) in autotiles {
        autotile::compose(&mut strips, name, split).map_err(|cause| (number, cause))?;
    }
    Ok(strips)
}

/// Returns the colours that the sprites after a `wash` line have.
fn wash(words: &[&str], palette: &Palette) -> Option<Palette> {
    let (hex, percent, kept) = match *words {
        ["off"] => return Some(palette.clone()),
        [hex, percent] => (hex, percent, ""),
        [hex, percent, "except", kept] => (hex, percent, kept),
        _ => return None,
    };
    let color = u32::from_str_radix(hex, 16).ok().filter(|_| hex.len() == 6)?;
    let percent = percent.parse::<u8>().ok().filter(|&percent| percent <= 100)?;
    Some(palette.washed(Color::hex(color), f32::from(percent) / 100.0, kept))
}

fn pair<T: std::str::FromStr>(text: &str, separator: char) -> Option<(T, T)> {
    let (first, second) = text.split_once(separator)?;
    Some((first.parse().ok()?, second.parse().ok()?))
}

fn frames(rows: &[(usize, &str)], size: UVec2, palette: &Palette) -> Result<Vec<Image>, Fault> {
    let count = rows[0].1.split(' ').count();
    let colors_of = |&(number, row): &(usize, &str)| -> Result<Vec<Color>, Fault> {
        if row.split(' ').count() != count
            || row.split(' ').any(|frame| frame.chars().count() != size.x as usize)
        {
            return Err((number, format!("expected {count} frames, each {} wide", size.x)));
        }
        let color = |character| {
            palette.color(character).ok_or((number, format!("`{character}` is not in the palette")))
        };
        row.chars().filter(|&character| character != ' ').map(color).collect()
    };
    let grid = rows.iter().map(colors_of).collect::<Result<Vec<_>, _>>()?;
    let frame = |index| Image::from_fn(size, |at| grid[at.y as usize][(index * size.x + at.x) as usize]);
    Ok((0..count as u32).map(frame).collect())
}

#[cfg(test)]
mod tests {
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn faults_are_given_their_line() {
        let palette = Palette::parse("format 1\na ff0000").unwrap();
        for (body, line, cause) in [
            ("sprite x 2x2 anchor 0,0\naa a.\naa a", 4, "2 frames"),
            ("sprite x 2x1 anchor 0,0\naq", 3, "`q`"),
            ("sprite x 2x2 anchor 0,0\naa", 2, "1 of its 2 rows"),
            ("sprite x 0x0 anchor 0,0", 2, "expected"),
            ("autotile lava split 8", 2, "lava/island"),
            ("wash 102030 101", 2, "PERCENT"),
            ("wash 123 50", 2, "RRGGBB"),
        ] {
            let fault = parse(&format!("format 1\n{body}"), &palette).err().unwrap();
            assert!(fault.0 == line && fault.1.contains(cause), "{fault:?}");
        }
    }

    #[test]
    fn a_wash_mixes_the_opaque_colours_of_the_sprites_after_it() {
        let palette = Palette::parse("format 1\na c80000\nb 00c800\nc 0000c880").unwrap();
        let sprite = "sprite x 4x1 anchor 0,0\nabc.";
        let text = format!("format 1\n{sprite}\nwash 000064 50 except b\n{sprite}\nwash off\n{sprite}");
        let strips = parse(&text, &palette).unwrap();
        let [before, washed, after] = [0, 1, 2].map(|index| strips[index].frames[0].pixels());
        assert_eq!(washed[0], Color::hex(0x640032));
        assert_eq!((&washed[1..], after), (&before[1..], before));
    }

    proptest::proptest! {
            #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

            #[test]
            fn any_text_is_read_or_has_a_fault_within_it(
                body in "((sprite l/(island|across|upright|cross|full) [0-2]x[0-2] anchor [0-9],-?[0-9]|autotile l split [0-9]{1,11}|[a.é ]{0,5}|. [0-9a-fé+]{5,8})\n){0,14}",
            ) {
    let text = format!("format 1\n{body}");
    let palette = Palette::parse("format 1\na ff0000").unwrap();
                for fault in [parse(&text, &palette).err(), Palette::parse(&text).err()].into_iter().flatten() {
                    proptest::prop_assert!((2..=text.lines().count()).contains(&fault.0), "{fault:?}");
                }
            }
        }
}
