//! The lumps that name the maps and choose their skies and music, in each port's language.

use std::fmt::Write;

use crate::base::Target;
use crate::name::{Quoting, quoted};

/// The most letters of a name in MAPINFO. The other lumps keep to it too, as it is what fits under the automap.
const LONGEST_NAME: usize = 31;

/// What the text lumps say of one map.
pub struct MapInfo<'a> {
    pub lump: String,
    pub number: u8,
    pub name: &'a str,
    /// The lump of its name's picture, and the texture of its sky.
    pub picture: String,
    pub sky: &'static str,
    pub track: &'static str,
}

/// `swaps` are each of the base game's tracks, with the one that plays in its place.
pub fn lumps(target: Target, maps: &[MapInfo], swaps: &[(&str, &str)]) -> Vec<(&'static str, String)> {
    match target {
        Target::Doom2 | Target::Doom => {
            vec![
                ("DEHACKED", bex(target, maps, swaps)),
                ("UMAPINFO", umapinfo(maps)),
                ("MAPINFO", zdoom(target, maps)),
            ]
        }
        Target::Edge => vec![
            ("DDFLANG", ddf_language(maps)),
            ("DDFLEVL", ddf_levels(maps)),
            ("DDFPLAY", ddf_playlist(swaps)),
        ],
        Target::Heretic => vec![("MAPINFO", zdoom(target, maps))],
        Target::Hexen => vec![("MAPINFO", hexen(maps))],
        Target::Quake => Vec::new(),
    }
}

/// Returns `header`, and what `entry` says of each map and the one after it.
fn listing(header: &str, maps: &[MapInfo], entry: impl Fn(&MapInfo, Option<&MapInfo>) -> String) -> String {
    maps.iter()
        .enumerate()
        .fold(header.to_owned(), |text, (index, map)| text + &entry(map, maps.get(index + 1)))
}

fn bex(target: Target, maps: &[MapInfo], swaps: &[(&str, &str)]) -> String {
    // Chocolate Doom takes strings only after that comment.
    let header = "Patch File for DeHackEd v3.0\n# *allow-extended-strings*\nDoom version = 19\nPatch format = 6\n\n[STRINGS]\n";
    let mut text = listing(header, maps, |map, _| {
        let name = quoted(map.name, LONGEST_NAME, Quoting::Bare);
        match target {
            Target::Doom => format!("HUSTR_{} = {name}\n", map.lump),
            // Plutonia and TNT have their own strings.
            _ => ["", "P", "T"].map(|game| format!("{game}HUSTR_{} = {name}\n", map.number)).concat(),
        }
    });
    let moved: Vec<_> = swaps.iter().filter(|it| it.0 != it.1).collect();
    if !moved.is_empty() {
        text += "\n[MUSIC]\n";
    }
    for (old, new) in moved {
        let _ = writeln!(text, "{} = {}", old.trim_start_matches("D_"), new.trim_start_matches("D_"));
    }
    text + "\n"
}

fn umapinfo(maps: &[MapInfo]) -> String {
    listing("", maps, |MapInfo { lump, name, picture, sky, track, .. }, next| {
        let name = quoted(name, LONGEST_NAME, Quoting::Escaped);
        let onward = next.map_or("endgame = true".to_owned(), |it| format!("next = \"{}\"", it.lump));
        format!(
            "map {lump}\n{{\n  levelname = {name}\n  levelpic = \"{picture}\"\n  skytexture = \"{sky}\"\n  music = \"{track}\"\n  intertext = clear\n  {onward}\n}}\n"
        )
    })
}

fn zdoom(target: Target, maps: &[MapInfo]) -> String {
    listing("; For ZDoom and its heirs\n", maps, |MapInfo { lump, name, picture, sky, track, .. }, next| {
        let name = quoted(name, LONGEST_NAME, Quoting::Escaped);
        let next = next.map_or(if target == Target::Doom2 { "EndGameC" } else { "EndGame1" }, |it| &it.lump);
        let title = if target == Target::Heretic { String::new() } else { format!("titlepatch {picture}\n") };
        format!("\nmap {lump} {name}\n{title}next {next}\nsky1 {sky} 0\ncluster 1\nmusic {track}\n")
    })
}

fn hexen(maps: &[MapInfo]) -> String {
    listing("; For Hexen\n", maps, |MapInfo { number, name, sky, .. }, next| {
        let name = quoted(name, LONGEST_NAME, Quoting::Plain);
        let next = next.map_or(*number, |it| it.number);
        // A cluster for each map takes its keys away. The first five have the base game's story between them.
        format!(
            "\nmap {number} {name}\nwarptrans {number}\nnext {next}\ncluster {}\nsky1 {sky} 0\n",
            5 + number
        )
    })
}

fn ddf_language(maps: &[MapInfo]) -> String {
    listing("<LANGUAGES>\n\n// The names of the maps\n[ENGLISH]\n", maps, |map, _| {
        format!("Map{:02}Desc={};\n", map.number, quoted(map.name, LONGEST_NAME, Quoting::Escaped))
    })
}

fn ddf_levels(maps: &[MapInfo]) -> String {
    listing("<LEVELS>\n", maps, |MapInfo { lump, number, picture, sky, .. }, next| {
        let onward = next.map_or(String::new(), |it| format!("NEXT_MAP={};\n", it.lump));
        format!(
            "\n[{lump}]\nLUMPNAME={lump};\nNAME_GRAPHIC={picture};\nDESCRIPTION=Map{number:02}Desc;\nSKY_TEXTURE={sky};\nMUSIC_ENTRY={number};\n{onward}EPISODE=HELL_ON_EARTH;\n"
        )
    })
}

fn ddf_playlist(swaps: &[(&str, &str)]) -> String {
    (1..).zip(swaps).fold("<PLAYLISTS>\n".to_owned(), |text, (number, (_, track))| {
        text + &format!("\n[{number:02}]\nMUSICINFO=MUS:LUMP:\"{track}\";\n")
    })
}
