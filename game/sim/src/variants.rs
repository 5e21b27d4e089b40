//! Inherent `ALL` and `name` for enums, from what strum derives. An array can be mapped without allocating, which
//! strum's slice cannot.

/// Defines `ALL`, the variants in order, for enums that derive `strum::VariantArray`.
#[macro_export]
macro_rules! all_variants {
    ($($name:ident),+) => {$(
        impl $name {
            pub const ALL: [Self; <$name as strum::VariantArray>::VARIANTS.len()] =
                *<$name as strum::VariantArray>::VARIANTS.first_chunk().unwrap();
        }
    )+};
}

/// Defines `name`, the variant as files and sprites spell it, for enums that derive `strum::IntoStaticStr`.
#[macro_export]
macro_rules! variant_names {
    ($($name:ident),+) => {$(
        impl $name {
            pub fn name(self) -> &'static str {
                self.into()
            }
        }
    )+};
}
