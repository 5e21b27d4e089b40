use hecatia_engine::Vec2;
use proptest::prelude::*;
use proptest::sample::Index;

use super::*;

/// Joins fonts as a TTC file does.
fn collection(fonts: &[&[u8]]) -> Vec<u8> {
    let mut file = [*b"ttcf", [0, 1, 0, 0], (fonts.len() as u32).to_be_bytes()].concat();
    file.resize(12 + 4 * fonts.len(), 0);
    for (index, font) in fonts.iter().enumerate() {
        let start = file.len();
        file[12 + 4 * index..][..4].copy_from_slice(&(start as u32).to_be_bytes());
        file.extend(*font);
        for table in 0..usize::from(font[5]) {
            let field = &mut file[start + 20 + 16 * table..][..4];
            let offset = u32::from_be_bytes((&*field).try_into().unwrap()) + start as u32;
            field.copy_from_slice(&offset.to_be_bytes());
        }
    }
    file
}

#[test]
fn each_font_of_a_collection_can_be_chosen() {
    let file = collection(&[INTER, JAPANESE]);
    let read = |index| Font::from_collection(&mut Atlas::new(), &file, index, 16.0);
    assert!(read(0).unwrap().contains('A') && !read(0).unwrap().contains('月'));
    assert_eq!(read(1).unwrap().width("地球"), 32.0);
    assert!(read(2).unwrap_err().to_string().contains("it holds 2"));
}

#[test]
fn a_file_that_cannot_be_used_is_named_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("TITLE.TTF");
    let load = |size| Font::load(&mut Atlas::new(), &path, size).map_err(|error| error.to_string());
    assert!(load(16.0).unwrap_err().contains("TITLE.TTF: "));
    let mut no_outlines = INTER.to_vec();
    let name = INTER.windows(4).position(|tag| tag == b"glyf").unwrap();
    no_outlines[name + 3] = b'g';
    for (bytes, cause) in [
        (&b""[..], "not a TTF"),
        (b"<!DOCTYPE html><html>", "not a TTF"),
        (b"wOF2\0\x01\0\0", "web font"),
        (&INTER[..INTER.len() - 100], "cut short"),
        (&no_outlines, "no outlines"),
    ] {
        std::fs::write(&path, bytes).unwrap();
        let error = load(16.0).unwrap_err();
        assert!(error.contains("TITLE.TTF: ") && error.contains(cause), "{error}");
    }
    std::fs::write(&path, INTER).unwrap();
    assert!(load(16.0).unwrap().contains('Ж'));
    assert!([0.0, -1.0, f32::NAN].into_iter().all(|size| load(size).unwrap_err().contains("size")));
    std::fs::File::create(&path).unwrap().set_len(Font::MAX_BYTES + 1).unwrap();
    assert!(load(16.0).unwrap_err().contains("the limit is"));
}

proptest! {
    #![proptest_config(seeded(std::env::var("HECATIA_FUZZ_CASES").map_or(300, |cases| cases.parse().unwrap())))]

    #[test]
    fn a_damaged_font_is_refused_or_draws(
        which in 0..3_usize,
        edits in prop::collection::vec(any::<(Index, u8)>(), 1..60),
        size in 4.0..60.0f32,
    ) {
        let mut bytes = [INTER, JAPANESE, ARABIC][which].to_vec();
        for (at, byte) in edits {
            *at.get_mut(&mut bytes) = byte;
        }
        if let Ok(font) = Font::from_bytes(&mut Atlas::new(), &bytes, size) {
            let text = "Sphinx of black quartz é 三つの体、地獄と地球 ثلاثة أجساد، وإيقاع واحد";
            let style = WHITE.outline(Color::BLACK).wrap(200.0);
            font.with_weight(700.0).draw(&mut Batch::new(Order::AsPushed), text, Vec2::ZERO, style);
            prop_assert!(font.measure(text, style).is_finite());
        }
    }
}
