fn main() {
    // The compiler does not know that a new file in an embedded folder changes the crate.
    println!("cargo::rerun-if-changed=baked");
}
