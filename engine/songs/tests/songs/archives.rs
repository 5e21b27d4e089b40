//! Songs that are read in place from zip archives.

use std::fs;

use hecatia_songs::{Decoder, Scan, Seconds, Song, Start, limits, read_banner};
use zip::CompressionMethod::{self, Deflated, Stored};

use crate::audio::rest_of;
use crate::library::{scan, titles};
use crate::osu::beatmap;
use crate::support::{Disk, patch, sample, zipped};

pub fn pack(method: CompressionMethod) -> Vec<u8> {
    let audio = fs::read(sample("pings.ogg")).unwrap();
    zipped(
        method,
        &[
            ("Songs/Mix/Pack.ini", b"[Group]\nVersion=1\nSyncOffset=ITG"),
            ("Songs/Mix/art.png", b"picture"),
            ("Songs/Mix/A/a.sm", b"#TITLE:A;#BPMS:0=120;#MUSIC:A.OGG;#BANNER:../art.png;"),
            ("Songs/Mix/A/a.ogg", &audio),
            ("Songs\\Mix\\B\\b.dwi", b"#TITLE:B;#BPM:120;#FILE:..\\A\\a.ogg;"),
            ("__MACOSX/Songs/Mix/A/._a.sm", &[0, 5, 22, 7]),
        ],
    )
}

#[test]
fn a_pack_plays_from_its_archive_whether_it_is_compressed_or_not() {
    let expected = rest_of(&mut Decoder::open(&sample("pings.ogg"), Start::Trimmed).unwrap());
    for (name, method) in [("Songs/a.smzip", Stored), ("Songs/a.ZIP", Deflated)] {
        let disk = Disk::new();
        let archive = disk.write(name, pack(method));
        let (library, _) = scan(&disk);
        assert_eq!(
            (titles(&library), &*library.packs()[0].name, library.broken()),
            (vec!["A", "B"], "Mix", &[][..])
        );
        assert_eq!(read_banner(library.songs()[0].details.banner.as_ref().unwrap()).unwrap(), b"picture");
        assert_eq!(Scan::start(vec![archive.clone()], None).finish(), library);
        for listing in library.songs() {
            let song = Song::read(&listing.path, &[]).unwrap();
            assert_eq!((song.timing.beats[0], song.warnings), (Seconds(0.009), vec![]));
            let mut decoder = song.audio.unwrap().open().unwrap();
            assert_eq!(rest_of(&mut decoder), expected);
            decoder.seek(Seconds(1.5)).unwrap();
            assert_eq!(rest_of(&mut decoder).len(), 22_050);
        }
        let first = Song::read(&archive, &[]).unwrap();
        assert!(first.title() == "A" && first.warnings[0].cause.starts_with("it has 2 songs"));
        assert_eq!(Song::read(&archive.join("Songs/Mix/B"), &[]).unwrap().title(), "B");
        assert_eq!(fs::read_dir(disk.path("Songs")).unwrap().count(), 1);
    }
}

#[test]
fn an_archive_is_cached_until_it_changes_and_is_passed_over_once_it_is_unpacked() {
    let disk = Disk::new();
    let audio = fs::read(sample("pings.ogg")).unwrap();
    let set = |title: &str| {
        let map = beatmap(&format!("AudioFilename:audio.ogg\nTitle:{title}"), "0,500", "");
        disk.write(
            "Songs/set.osz",
            zipped(Stored, &[("a.osu", map.as_bytes()), ("audio.ogg", &audio), ("clap.ogg", &audio)]),
        )
    };
    set("Old");
    scan(&disk);
    assert_eq!(scan(&disk).1.cached, 1);
    let archive = set("Newer");
    assert_eq!(titles(&scan(&disk).0), ["Newer"]);
    assert_eq!(titles(&Scan::start(vec![archive], None).finish()), ["Newer"]);
    disk.audio("Songs/set/audio.ogg");
    assert_eq!(titles(&scan(&disk).0), ["ピン"]);
}

#[test]
fn names_may_be_in_shift_jis() {
    let audio = fs::read(sample("pings.ogg")).unwrap();
    let mut bytes = zipped(
        Stored,
        &[("a.sm", "#BPMS:0=60;#MUSIC:ソーラン節.ogg;".as_bytes()), ("0123456789.ogg", &audio)],
    );
    patch(&mut bytes, b"0123456789", &encoding_rs::SHIFT_JIS.encode("ソーラン節").0);
    assert_eq!(Song::read(&Disk::new().write("a.zip", bytes), &[]).unwrap().warnings, []);
}

#[test]
fn no_name_leads_out_of_an_archive() {
    let disk = Disk::new();
    disk.audio("Songs/private.ogg");
    let files: [(_, &[u8]); 2] =
        [("../0.sm", b"#BPMS:0=60;"), ("/a.sm", b"#BPMS:0=60;#MUSIC:../private.ogg;")];
    let archive = disk.write("Songs/a.zip", zipped(Stored, &files));
    let song = Song::read(&archive, &[disk.path("Songs")]).unwrap();
    assert_eq!((song.path, song.audio), (archive.join("a.sm"), None));
    assert!(song.warnings[0].cause.ends_with("is outside the song folders"));
}

#[test]
fn an_archive_that_cannot_be_played_is_listed_with_its_reason() {
    let disk = Disk::new();
    let whole = pack(Stored);
    disk.write("Songs/1.smzip", &whole[..whole.len() / 2]);
    disk.write("Songs/2.zip", zipped(Stored, &[("inner.osz", &whole)]));
    // The first field is the flags, and the second is the method.
    for (name, offset, value) in [("3.zip", 8, 1), ("4.zip", 10, 14)] {
        let mut bytes = zipped(Stored, &[("a.sm", b"#BPMS:0=60;")]);
        let entry = bytes.windows(4).position(|word| word == b"PK\x01\x02").unwrap();
        bytes[entry + offset] = value;
        disk.write(format!("Songs/{name}"), bytes);
    }
    disk.write("Songs/5.zip", zipped(Stored, &[("notes.txt", b"No songs")]));
    assert_eq!(
        Vec::from_iter(scan(&disk).0.broken().iter().map(|problem| &problem.cause)),
        [
            "it is not a zip archive, or it is damaged or cut short",
            "it is an archive in an archive; unpack the outer one",
            "it needs a password; unpack the archive",
            "it is neither stored nor deflated; unpack the archive",
        ]
    );
    assert!(
        Song::read(&disk.write("pack.bin", whole), &[]).unwrap_err().cause.starts_with("it is not Vorbis")
    );
}

#[test]
fn a_size_that_is_over_a_limit_or_false_is_refused() {
    let text = format!("#BPMS:0=60;{}", " ".repeat(70_000));
    let ballast = vec![0; 2 << 20];
    for (name, size, cause) in [
        ("a.sm", 9, "it gives the wrong size for this file"),
        ("a.sm", limits::SIMFILE_BYTES + 1, "over the limit of 16 MiB"),
        ("a.ogg", limits::UNPACKED_BYTES + 1, "over the limit of 256 MiB"),
        ("a.sm", 1 << 30, "over the limit of 200 times its size"),
    ] {
        let mut bytes = zipped(Deflated, &[(name, text.as_bytes())]);
        patch(&mut bytes, &(text.len() as u32).to_le_bytes(), &(size as u32).to_le_bytes());
        // What comes before an archive counts toward its size.
        let problem =
            Song::read(&Disk::new().write("a.zip", [&ballast[..], &bytes].concat()), &[]).unwrap_err();
        assert!(problem.cause.ends_with(cause), "{problem}");
    }
}
