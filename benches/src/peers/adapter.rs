//! Tells whether two graphics APIs have named the same adapter.

/// Variables that move a GL program to another GPU. Vulkan finds the fastest by itself, but GL takes the display's,
/// which on a laptop is the small one and under a virtual display is none.
pub const GL_CHOICES: [&[(&str, &str)]; 4] = [
    &[],
    &[("__GLX_VENDOR_LIBRARY_NAME", "nvidia"), ("__NV_PRIME_RENDER_OFFLOAD", "1")],
    &[("DRI_PRIME", "1")],
    &[("LIBGL_ALWAYS_SOFTWARE", "1"), ("__GLX_VENDOR_LIBRARY_NAME", "mesa")],
];

pub fn is_same(a: &str, b: &str) -> bool {
    let model = model_of(a);
    !model.is_empty() && model == model_of(b)
}

/// Returns the words of a name, without what drivers add: a bus after a slash, anything in brackets, and "Mesa".
fn model_of(name: &str) -> Vec<String> {
    let mut depth = 0;
    let bare: String = name
        .chars()
        .map(|letter| {
            depth += i32::from(letter == '(');
            let kept = if depth == 0 { letter } else { ' ' };
            depth -= i32::from(letter == ')');
            kept
        })
        .take_while(|&letter| letter != '/')
        .collect();
    bare.split_whitespace().map(str::to_lowercase).filter(|word| word != "mesa").collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_driver_s_names_for_one_adapter_match_and_no_others() {
        let names = [
            ("llvmpipe (LLVM 15.0.6, 256 bits)", "llvmpipe (LLVM 15.0.6, 256 bits)"),
            ("NVIDIA H100 80GB HBM3", "NVIDIA H100 80GB HBM3/PCIe/SSE2"),
            ("NVIDIA GeForce RTX 3060", "NVIDIA GeForce RTX 3060/PCIe/SSE2"),
            ("NVIDIA GeForce RTX 3060 Ti", "NVIDIA GeForce RTX 3060 Ti/PCIe/SSE2"),
            (
                "AMD Radeon RX 6600 (RADV NAVI23)",
                "AMD Radeon RX 6600 (radeonsi, navi23, LLVM 15.0.7, DRM 3.54)",
            ),
            ("Intel(R) UHD Graphics 620 (KBL GT2)", "Mesa Intel(R) UHD Graphics 620 (KBL GT2)"),
        ];
        for (row, (vulkan, _)) in names.iter().enumerate() {
            for (column, (_, gl)) in names.iter().enumerate() {
                assert_eq!(is_same(vulkan, gl), row == column, "{vulkan} and {gl}");
            }
        }
        assert!(!is_same("", ""));
    }
}
