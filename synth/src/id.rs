//! The short name by which a sheet, its results and its saved plan are matched.

use std::fmt;

/// A hash of a problem and its plan. It displays as eight hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlanId(u32);

impl fmt::Display for PlanId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

/// FNV-1a. Stored ids rely on it, which the standard library's hashers do not allow.
pub(crate) struct Fnv(u64);

impl Default for Fnv {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Fnv {
    pub(crate) fn bytes(&mut self, bytes: impl IntoIterator<Item = u8>) {
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        self.0 = bytes.into_iter().fold(self.0, mix);
    }

    pub(crate) fn id(&self) -> PlanId {
        PlanId((self.0 >> 32) as u32 ^ self.0 as u32)
    }

    pub(crate) fn numbers(&mut self, numbers: impl IntoIterator<Item = u64>) {
        self.bytes(numbers.into_iter().flat_map(u64::to_le_bytes));
    }

    pub(crate) fn text(&mut self, text: impl fmt::Display) {
        self.bytes(text.to_string().into_bytes());
    }
}
