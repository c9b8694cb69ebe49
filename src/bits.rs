//! Sets of small numbers, kept as the bits of a word.

/// The positions of a word's set bits, lowest first.
#[inline]
pub(crate) fn ones(set: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut rest = set.into();
    std::iter::from_fn(move || {
        (rest != 0).then(|| {
            let lowest = rest.trailing_zeros();
            rest &= rest - 1;
            lowest as usize
        })
    })
}

/// The set of the positions at which `flags` is true.
pub(crate) fn set_of(flags: impl Iterator<Item = bool>) -> u64 {
    flags.enumerate().fold(0, |set, (position, flag)| set | u64::from(flag) << position)
}

/// The set of all the numbers below `count`, which is at most 64.
#[inline]
pub(crate) fn first(count: usize) -> u64 {
    ((1u128 << count) - 1) as u64
}

/// One of a non-empty set, at random.
pub(crate) fn random_one(set: impl Into<u64>, random: &mut impl rand::Rng) -> usize {
    use rand::RngExt;
    let set = set.into();
    ones(set).nth(random.random_range(0..set.count_ones()) as usize).expect("the index is below the count")
}
