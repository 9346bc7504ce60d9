//! What the user asked for, and how each game takes its own part of that.

use std::{any::Any, sync::Arc};

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// Only the variants that one of these names, unless a flag names one.
    pub variants: Vec<String>,
    pub seed: u64,
    /// The flags that were given, of those that only some games have. A game reads them as its own `Flags`.
    given: Vec<(&'static str, Arc<dyn Any + Send + Sync>)>,
}

impl Options {
    /// With no seed, it takes one at random.
    pub fn seeded(seed: Option<u64>) -> Self {
        Self { seed: seed.unwrap_or_else(|| fastrand::u64(..)), ..Self::default() }
    }

    /// A flag that has its type's default value was not given.
    pub fn with<T: Any + Clone + Default + PartialEq + Send + Sync>(mut self, flag: &'static str, value: &T) -> Self {
        if *value != T::default() {
            self.given.push((flag, Arc::new(value.clone())));
        }
        self
    }

    pub fn with_variants(self, variants: Vec<String>) -> Self {
        Self { variants, ..self }
    }

    pub(super) fn without(mut self, flag: &str) -> Self {
        self.given.retain(|&(name, _)| name != flag);
        self
    }

    pub fn flags(&self) -> impl Iterator<Item = &'static str> {
        self.given.iter().map(|&(name, _)| name)
    }

    /// Only for [`flags`].
    pub(super) fn value<T: Any + Clone + Default>(&self, flag: &str) -> T {
        let Some((_, value)) = self.given.iter().find(|&&(name, _)| name == flag) else { return T::default() };
        value.downcast_ref::<T>().expect("a game gives a flag the type that the command line does").clone()
    }
}

/// The flags of one game.
pub(super) trait FlagSet {
    const NAMES: &'static [&'static str];

    fn read(options: &Options) -> Self;
}

impl FlagSet for () {
    const NAMES: &'static [&'static str] = &[];

    fn read(_: &Options) {}
}

/// Declares a [`FlagSet`]: each field, with the name of its flag.
macro_rules! flags {
    (struct $name:ident { $($field:ident: $kind:ty = $flag:literal),+ $(,)? }) => {
        pub(super) struct $name {
            $(pub(super) $field: $kind),+
        }

        impl $crate::games::FlagSet for $name {
            const NAMES: &'static [&'static str] = &[$($flag),+];

            fn read(options: &$crate::games::Options) -> Self {
                Self { $($field: options.value($flag)),+ }
            }
        }
    };
}
pub(super) use flags;
