//! The library's benchmark: makes 5,000 songs in a temporary folder, scans them, and opens them again.
//! It does the same with plain audio, and with zipped packs.
//!
//!     cargo run --release -p hecatia-songs --example scan [-- AUDIO]
//!
//! Each song is an `.ssc` with five charts, an `.sm`, a banner, and a link to a copy of AUDIO.

use std::error::Error;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Instant;

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8};
use hecatia_songs::Scan;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const PACKS: usize = 100;
const SONGS_PER_PACK: usize = 50;
const SHARED_AUDIO: &str = "audio.original";
const SHORT_AUDIO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/pings.ogg");

fn main() -> Result<(), Box<dyn Error>> {
    let audio = PathBuf::from(std::env::args_os().nth(1).unwrap_or(SHORT_AUDIO.into()));
    let folder = tempfile::tempdir()?;
    let cache = folder.path().join("songs.json");
    let charts = charts();
    for encoding in [UTF_8, SHIFT_JIS] {
        let songs = folder.path().join(encoding.name());
        for pack in 0..PACKS {
            make_pack(&songs.join(format!("Pack {pack}")), &audio, &charts, encoding)?;
        }
        println!(
            "{} songs, with simfiles of {} kB in {}",
            PACKS * SONGS_PER_PACK,
            charts.len() / 1000,
            encoding.name()
        );
        measure(&songs, &cache);
    }

    let songs = folder.path().join(UTF_8.name());
    let music = folder.path().join("Music");
    fs::create_dir(&music)?;
    for song in 0..PACKS * SONGS_PER_PACK {
        let name = Path::new(&song.to_string()).with_extension(audio.extension().unwrap_or_default());
        fs::hard_link(songs.join(format!("Pack {}", song % PACKS)).join(SHARED_AUDIO), music.join(name))?;
    }
    println!("as many audio files in one folder");
    measure(&music, &cache);

    let zipped = folder.path().join("Zipped");
    fs::create_dir(&zipped)?;
    zip_pack(&songs.join("Pack 0"), &zipped.join("0.zip"))?;
    for pack in 1..PACKS {
        fs::hard_link(zipped.join("0.zip"), zipped.join(format!("{pack}.zip")))?;
    }
    println!("the simfiles in {PACKS} compressed archives");
    measure(&zipped, &cache);
    Ok(())
}

fn zip_pack(pack: &Path, archive: &Path) -> Result<(), Box<dyn Error>> {
    let mut zip = ZipWriter::new(fs::File::create(archive)?);
    for song in 0..SONGS_PER_PACK {
        for file in fs::read_dir(pack.join(format!("Song {song}")))? {
            let file = file?;
            zip.start_file(
                format!("Song {song}/{}", file.file_name().display()),
                SimpleFileOptions::default(),
            )?;
            io::copy(&mut fs::File::open(file.path())?, &mut zip)?;
        }
    }
    zip.finish()?;
    Ok(())
}

fn measure(songs: &Path, cache: &Path) {
    for pass in ["scan", "reopen"] {
        let started = Instant::now();
        let library = Scan::start(vec![songs.to_owned()], Some(cache.to_owned())).finish();
        let opened = started.elapsed();
        assert_eq!(library.songs().len(), PACKS * SONGS_PER_PACK, "{:?}", library.broken().first());
        let found = library.search("サクラ 42").len();
        println!(
            "  {pass}: {opened:.2?}, and {:.1?} to search out {found} songs",
            started.elapsed() - opened
        );
    }
}

/// Five charts of 100 measures, from quarter notes to 32nds.
fn charts() -> String {
    let chart = |rows: usize| {
        let measure =
            |number| format!("// measure {number}\n{}", "1000\n0000\n0010\n0000\n".repeat(rows / 4));
        format!(
            "#NOTEDATA:;\n#STEPSTYPE:dance-single;\n#DIFFICULTY:Hard;\n#METER:{rows};\n#NOTES:\n{};\n",
            (0..100).map(measure).collect::<Vec<_>>().join(",  ")
        )
    };
    [4, 8, 16, 32, 32].map(chart).concat()
}

fn make_pack(pack: &Path, audio: &Path, charts: &str, encoding: &'static Encoding) -> io::Result<()> {
    let shared = pack.join(SHARED_AUDIO);
    fs::create_dir_all(pack)?;
    fs::copy(audio, &shared)?;
    let music = Path::new("song").with_extension(audio.extension().unwrap_or_default());
    for song in 0..SONGS_PER_PACK {
        let folder = pack.join(format!("Song {song}"));
        let tags = format!(
            "#VERSION:0.83;\n#TITLE:さくら {song};\n#TITLETRANSLIT:Sakura {song};\n#ARTIST:Hecatia;\n#BANNER:bn.png;\n\
             #MUSIC:{};\n#OFFSET:-0.1;\n#BPMS:0=150,64=75,96=150;\n#STOPS:32=0.4;\n",
            music.display()
        );
        let tags = encoding.encode(&tags).0;
        fs::create_dir(&folder)?;
        fs::write(folder.join("song.ssc"), [&tags, charts.as_bytes()].concat())?;
        fs::write(folder.join("song.sm"), tags)?;
        fs::write(folder.join("bn.png"), "")?;
        fs::hard_link(&shared, folder.join(&music))?;
    }
    Ok(())
}
