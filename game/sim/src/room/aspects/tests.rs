//! Each trio plays by its rule.
