//! Shrinks a sequence to the items that are needed to show something, such as a fault.

/// `shows` says after how many items of a candidate the thing shows, if it does. No single item
/// can be dropped from the result, nor two in a row, which is a round between two players.
pub fn shrink<T: Clone>(mut items: Vec<T>, mut shows: impl FnMut(&[T]) -> Option<usize>) -> Vec<T> {
    let mut width = items.len().next_power_of_two();
    while width > 2 {
        drop_runs(&mut items, width, width, &mut shows);
        width /= 2;
    }
    loop {
        let length = items.len();
        drop_runs(&mut items, 1, 1, &mut shows);
        drop_runs(&mut items, 2, 1, &mut shows);
        if items.len() == length {
            return items;
        }
    }
}

/// Drops each run of `width` items that is not needed, trying one at every `stride`.
fn drop_runs<T: Clone>(
    items: &mut Vec<T>,
    width: usize,
    stride: usize,
    shows: &mut impl FnMut(&[T]) -> Option<usize>,
) {
    let mut at = 0;
    while at + width <= items.len() {
        let candidate = [&items[..at], &items[at + width..]].concat();
        match shows(&candidate) {
            Some(needed) => *items = candidate[..needed].to_vec(),
            None => at += stride,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_needed_is_left() {
        let third_seven = |items: &[u32]| {
            (1..).zip(items).filter(|(_, item)| *item % 10 == 7).nth(2).map(|(count, _)| count)
        };
        assert!(
            matches!(shrink((0..100).collect(), third_seven)[..], [a, b, c] if [a, b, c].map(|item| item % 10) == [7; 3])
        );
    }

    #[test]
    fn a_pair_goes_where_neither_item_could_alone() {
        let nine_on_an_odd_move = |items: &[u32]| {
            items.iter().position(|&item| item == 9).filter(|at| at % 2 == 0).map(|at| at + 1)
        };
        assert_eq!(shrink(vec![1, 2, 3, 4, 5, 6, 9], nine_on_an_odd_move), [9]);
    }
}
