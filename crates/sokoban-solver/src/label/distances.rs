//! An array of distances, which takes a byte for each until one needs more.

/// Each distance is stored plus one, so that zero is none.
pub(super) enum Distances {
    Narrow(Vec<u8>),
    Wide(Vec<u32>),
}

impl Distances {
    pub fn new() -> Self {
        Self::Narrow(Vec::new())
    }

    #[inline]
    pub fn get(&self, slot: usize) -> Option<u32> {
        match self {
            Self::Narrow(all) => u32::from(all[slot]).checked_sub(1),
            Self::Wide(all) => all[slot].checked_sub(1),
        }
    }

    /// The `distance` must have been [allowed](Self::allow).
    #[inline]
    pub fn set(&mut self, slot: usize, distance: u32) {
        match self {
            Self::Narrow(all) => all[slot] = distance as u8 + 1,
            Self::Wide(all) => all[slot] = distance + 1,
        }
    }

    /// The bytes that [`allow`](Self::allow) would add.
    pub fn bytes_to_allow(&self, distance: u32) -> usize {
        match self {
            Self::Narrow(all) if distance >= u8::MAX.into() => all.len() * size_of::<u32>(),
            _ => 0,
        }
    }

    pub fn allow(&mut self, distance: u32) {
        if let Self::Narrow(all) = self
            && distance >= u8::MAX.into()
        {
            *self = Self::Wide(all.iter().map(|&stored| stored.into()).collect());
        }
    }

    /// Adds slots that hold none.
    pub fn grow_to(&mut self, len: usize) {
        match self {
            Self::Narrow(all) => all.resize(len, 0),
            Self::Wide(all) => all.resize(len, 0),
        }
    }

    pub fn shrink_to_fit(&mut self) {
        match self {
            Self::Narrow(all) => all.shrink_to_fit(),
            Self::Wide(all) => all.shrink_to_fit(),
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Narrow(all) => size_of_val(&all[..]),
            Self::Wide(all) => size_of_val(&all[..]),
        }
    }
}
