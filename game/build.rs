//! Gives the Windows program its icon and its name.

use std::path::PathBuf;
use std::{env, fs, io};

const ICON: &str = "../assets/baked/icon.png";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={ICON}");
    if env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    // An icon file may hold a PNG as it is: one entry of 256 × 256 and 32 bits, then the PNG's length and offset.
    let png = fs::read(ICON)?;
    let header = [0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 32, 0];
    let icon = [&header[..], &(png.len() as u32).to_le_bytes(), &22_u32.to_le_bytes(), &png].concat();
    let path = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("icon.ico");
    fs::write(&path, icon)?;
    let mut resource = winresource::WindowsResource::new();
    resource.set_icon(&path.to_string_lossy());
    resource.set("ProductName", "Hecatia Dungeon").set("FileDescription", "Hecatia Dungeon").compile()
}
