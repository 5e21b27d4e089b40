//! The pads that the environment says to leave alone, in SDL's two variables.
//!
//! Steam Input passes a pad on as a virtual one, and names the real one there so that it is not read twice.

use super::signal::Identity;

const IGNORED: &str = "SDL_GAMECONTROLLER_IGNORE_DEVICES";
const ONLY: &str = "SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT";

pub(super) fn is_ignored(identity: &Identity) -> bool {
    let [ignored, only] = [IGNORED, ONLY].map(|name| ids_in(&std::env::var(name).unwrap_or_default()));
    let id = (identity.vendor, identity.product);
    // SDL applies the second to gamepads alone, so it must not hide a mat.
    ignored.contains(&id) || identity.is_mapped && !only.is_empty() && !only.contains(&id)
}

/// Reads `0x045e/0x028e,0x054c/0x05c4`, or the file that is named after an `@`.
fn ids_in(value: &str) -> Vec<(u16, u16)> {
    let text = value
        .strip_prefix('@')
        .map_or(value.to_owned(), |path| std::fs::read_to_string(path).unwrap_or_default());
    let number = |hex: &str| u16::from_str_radix(hex.trim().trim_start_matches("0x"), 16).ok();
    let id =
        |pair: &str| pair.split_once('/').and_then(|(vendor, product)| number(vendor).zip(number(product)));
    text.split([',', '\n']).filter_map(id).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_list_is_read_from_the_value_or_its_file_and_junk_is_passed_over() {
        let list = "0x045E/0x028e, junk,0x1/0x10000,\r\n0x054c/0x05c4\r\n";
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, list).unwrap();
        for value in [list.to_owned(), format!("@{}", file.path().display())] {
            assert_eq!(super::ids_in(&value), [(0x045e, 0x028e), (0x054c, 0x05c4)]);
        }
    }
}
