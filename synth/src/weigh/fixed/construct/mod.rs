//! Plans that a formula gives, with no search.

mod circles;
pub(super) mod cover;
pub(super) mod cyclic;
pub(super) mod detecting;
pub(super) mod duels;
mod field;
pub(super) mod lightest;
pub(super) mod linear;
pub(super) mod one_fake;
pub(super) mod overlapping;
pub(super) mod polynomials;
pub(super) mod shorten;
