//! Made-up scenes.
