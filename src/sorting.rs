//! One sort that the whole game shares. The standard one is compiled anew for each closure, and those
//! copies would add some 45 KB to every exported page.

use std::cmp::Ordering;

pub(crate) trait Sorting<T> {
    /// Lowest key first. Those with equal keys keep their order, and each key is worked out once.
    fn sort_on<K: Ord>(&mut self, key_of: impl FnMut(&T) -> K);
    /// The same for what has no key, such as numbers with fractions.
    fn sort_with(&mut self, compare: impl Fn(&T, &T) -> Ordering);
}

impl<T> Sorting<T> for [T] {
    fn sort_on<K: Ord>(&mut self, key_of: impl FnMut(&T) -> K) {
        if self.len() > 1 {
            let keys: Vec<K> = self.iter().map(key_of).collect();
            rearrange(self, sorted_places(keys.len(), &|a, b| keys[a].cmp(&keys[b])));
        }
    }

    fn sort_with(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let sources = sorted_places(self.len(), &|a, b| compare(&self[a], &self[b]));
        rearrange(self, sources);
    }
}

#[inline(never)]
fn sorted_places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_by(|&a, &b| compare(a, b));
    places
}

/// `sources` says for each place where its item is now. Each ring of items is turned by one.
fn rearrange<T>(items: &mut [T], mut sources: Vec<usize>) {
    for start in 0..items.len() {
        let mut place = start;
        while sources[place] != start {
            let source = sources[place];
            items.swap(place, source);
            sources[place] = place;
            place = source;
        }
        sources[place] = place;
    }
}

#[cfg(test)]
#[test]
fn it_sorts_as_the_standard_sort_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for length in 0..200 {
        let mut ours: Vec<(u8, u32)> = (0..length).map(|place| (rng.u8(0..9), place)).collect();
        let mut standard = ours.clone();
        ours.sort_on(|item| item.0);
        standard.sort_by_key(|item| item.0);
        assert_eq!(ours, standard);
        ours.sort_with(|a, b| b.0.cmp(&a.0));
        standard.sort_by_key(|item| std::cmp::Reverse(item.0));
        assert_eq!(ours, standard);
    }
}
