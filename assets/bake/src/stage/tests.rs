use hecatia_engine::draw::{Color, Image};
use hecatia_engine::uvec2;
use tempfile::TempDir;

use super::*;

const EVERYTHING: &dyn Fn(&Path) -> bool = &|_| true;
const HERO: &str = r#"width="20" height="30" data-kind="hero" data-anchor="10,29""#;

fn put(assets: &TempDir, name: &str, attributes: &str, body: &str) {
    let path = assets.path().join(format!("art/stage/{name}.svg"));
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {attributes}>\n{body}</svg>"))
        .unwrap();
}

fn baked(assets: &TempDir) -> Vec<String> {
    let files = files_under(&assets.path().join("baked")).unwrap();
    files.iter().map(|path| path.file_name().unwrap().to_string_lossy().into_owned()).collect()
}

#[test]
fn the_baked_stage_is_up_to_date_and_loads() {
    let sources = sources(&crate::assets(), EVERYTHING).unwrap();
    let stale = sources.iter().filter(|source| !source.is_baked()).map(|source| source.path.clone());
    let stale: Vec<_> = stale.chain(orphans(&crate::assets(), &sources, EVERYTHING)).collect();
    assert!(stale.is_empty(), "run cargo run -p hecatia-bake for {stale:?}");
    load_themes(&sources).unwrap();
}

#[test]
fn only_the_last_layer_becomes_a_jpg_and_files_follow_their_sources() {
    let assets = TempDir::new().unwrap();
    let filled = r#"<rect width="100%" height="100%"/>"#;
    put(&assets, "cave/far", r#"width="362" height="240""#, filled);
    put(&assets, "cave/near", r#"width="408" height="320""#, filled);
    bake(assets.path(), EVERYTHING).unwrap();
    assert_eq!(baked(&assets), ["far.jpg", "near.png"]);

    fs::remove_file(assets.path().join("art/stage/cave/far.svg")).unwrap();
    bake(assets.path(), EVERYTHING).unwrap();
    assert_eq!(baked(&assets), ["near.jpg"]);

    fs::remove_dir_all(assets.path().join("art")).unwrap();
    assert!(bake(assets.path(), EVERYTHING).unwrap_err().contains("stage"));
    assert_eq!(baked(&assets), ["near.jpg"], "sources that cannot be found have not been deleted");
}

#[test]
fn a_boss_of_many_large_parts_gets_a_sheet_that_can_be_drawn() {
    let assets = TempDir::new().unwrap();
    let part = |index| format!(r#"<g id="p{index}" data-pivot="0,0"><rect width="300" height="480"/></g>"#);
    let boss = r#"width="372" height="480" data-kind="boss" data-anchor="0,0""#;
    put(&assets, "puppets/boss", boss, &(0..8).map(part).collect::<String>());
    bake(assets.path(), EVERYTHING).unwrap();
    let sheet = fs::read(assets.path().join("baked/stage/puppets/boss.png")).unwrap();
    assert_eq!(Image::from_png(&sheet).unwrap().size(), uvec2(1206, 962));
}

#[test]
fn a_puppet_is_cut_into_parts_and_goes_stale_with_its_motifs() {
    let assets = TempDir::new().unwrap();
    let motif = |color| format!(r#"<defs><rect id="bone" width="4" height="6" fill="{color}"/></defs>"#);
    put(&assets, "puppets/motifs", "", &motif("red"));
    let parts = r##"<g id="arm" data-pivot="3, 5.5" data-parent="body" data-hidden="true"><use href="#bone" x="1" y="5"/></g>
        <g id="body" data-pivot="10,29"><rect x="2" y="8" width="9" height="20" fill="blue"/></g>"##;
    put(&assets, "puppets/imp", HERO, parts);
    bake(assets.path(), EVERYTHING).unwrap();

    let file = |name| fs::read(assets.path().join("baked/stage/puppets").join(name)).unwrap();
    assert_eq!(
        String::from_utf8(file("imp.rig")).unwrap().lines().skip(1).collect::<Vec<_>>(),
        [
            "format 1",
            "puppet hero 20x30 anchor 10,29",
            "part arm 4x6 from 0,0 at 1,5 pivot 3,5.5 parent body hidden",
            "part body 9x20 from 6,0 at 2,8 pivot 10,29",
        ]
    );
    let sheet = Image::from_png(&file("imp.png")).unwrap();
    let row = [3, 4, 6].map(|x| sheet.pixel(uvec2(x, 5)));
    assert_eq!(row, [Color::hex(0xff0000), Color::CLEAR, Color::hex(0x0000ff)]);

    let is_baked = || sources(assets.path(), EVERYTHING).unwrap()[0].is_baked();
    assert!(is_baked());
    let motifs = assets.path().join("art/stage/puppets/motifs.svg");
    fs::write(&motifs, motif("red")).unwrap();
    assert!(is_baked(), "bare definitions are the same motifs");
    fs::write(&motifs, motif("green")).unwrap();
    assert!(!is_baked());
}

#[test]
fn faults_name_their_file() {
    let part = r#"<g id="a" data-pivot="0,0"><rect width="1" height="1"/></g>"#;
    for (name, attributes, body, expected) in [
        ("puppets/a", HERO.replace("20", "125").as_str(), part, "a hero is at most 124 × 300"),
        ("puppets/a", HERO, &part.replace("pivot", "x"), "a.svg:2: expected data-pivot"),
        ("puppets/a", HERO, "<g/>", "a.svg:2: this part draws nothing"),
        ("cave/far", HERO, "\n<use href=\"#arch\"/>", "far.svg:3: nothing has the id `arch`"),
        ("cave/far", HERO, "<g style=\"fill:url(#mist)\"/>", "far.svg:2: nothing has the id `mist`"),
        ("puppets/a", HERO, "\n<rect/>", "a.svg:3: everything that a puppet draws"),
        ("puppets/a", HERO, "\n\n<g></a>", "a.svg:4: "),
        ("cave/floor", r#"width="400" height="100""#, part, "floor.svg: a flat floor is 400 × 600"),
        ("cave/start", r#"width="562" height="192""#, part, "start.svg: a backdrop must be opaque"),
        (
            "cave/far",
            r#"width="362" height="240""#,
            r#"<rect width="99" height="99"/>"#,
            "far.png: it does not tile",
        ),
    ] {
        let assets = TempDir::new().unwrap();
        put(&assets, name, attributes, body);
        let error = bake(assets.path(), EVERYTHING).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

/// Returns the rows that step much further from `left`'s last column to `right`'s first than between the columns
/// nearby.
fn broken_rows(left: &Image, right: &Image) -> usize {
    let is_broken = |&y: &u32| {
        let pixels = (left.size().x - 4..left.size().x).map(|x| left.pixel(uvec2(x, y)));
        let pixels: Vec<_> = pixels.chain((0..4).map(|x| right.pixel(uvec2(x, y)))).collect();
        let light =
            |it: Color| [it.r, it.g, it.b, 255].map(|channel| i32::from(channel) * i32::from(it.a) / 255);
        let step = |at: usize| {
            light(pixels[at])
                .into_iter()
                .zip(light(pixels[at + 1]))
                .map(|(a, b)| (a - b).abs())
                .max()
                .unwrap()
        };
        step(3) > 12 + 2 * [0, 1, 2, 4, 5, 6].map(step).into_iter().max().unwrap()
    };
    (0..left.size().y).filter(is_broken).count()
}

#[test]
fn every_theme_has_four_front_tiles_and_two_borders_and_like_borders_join_without_a_seam() {
    let mut unlike_seams = 0;
    let mut faults = Vec::new();
    let themes = ["castle", "caves", "hamlet", "ruins", "swamp", "warrens", "wasteland", "weald"];
    // A theme's interior is a wall of its own, with one border.
    for (theme, borders) in
        themes.into_iter().flat_map(|it| [(it.to_owned(), 2), (format!("{it}/indoors"), 1)])
    {
        let strip = |path: PathBuf| {
            let name = path.file_stem()?.to_str()?.to_owned();
            let (left, right) = match name.split('-').collect::<Vec<_>>()[..] {
                ["front", left, right, ..] => (left, right),
                ["side", "left", right] => ("", right),
                ["side", "right", left] => (left, ""),
                _ => return None,
            };
            let bytes = fs::read(&path).unwrap();
            let picture = Image::from_png(&bytes).or_else(|_| Image::from_jpg(&bytes)).unwrap();
            Some((left.to_owned(), right.to_owned(), picture, name))
        };
        let folder = crate::assets().join("baked/stage").join(&theme);
        let mut files = files_under(&folder).unwrap();
        files.retain(|file| file.parent() == Some(folder.as_path()));
        let strips: Vec<_> = files.into_iter().filter_map(strip).collect();
        let count = |prefix| strips.iter().filter(|it| it.3.starts_with(prefix)).count();
        assert!(count("front") >= 4 && count("side-left") >= borders, "{theme}");
        for (_, border, left, left_name) in strips.iter().filter(|it| !it.1.is_empty()) {
            for (other, _, right, right_name) in strips.iter().filter(|it| !it.0.is_empty()) {
                let broken = broken_rows(left, right);
                if border == other && broken > 30 {
                    faults.push(format!("{theme}: {left_name} and {right_name} differ in {broken} rows"));
                }
                unlike_seams += usize::from(border != other && broken > 30);
            }
        }
    }
    assert!(faults.is_empty() && unlike_seams > 100, "{faults:#?}");
}

#[test]
fn the_assets_are_under_25_mb() {
    let files = files_under(&crate::assets()).unwrap();
    let bytes: u64 = files.iter().map(|path| fs::metadata(path).unwrap().len()).sum();
    assert!(bytes < 25_000_000, "{bytes}");
}
