//! Orders things that are made of one another. Source order will not do, since an anonymous def
//! can come after the one that uses it.

/// Every position in `needs`, each after those that it lists, or else one that needs itself.
pub(super) fn needs_first(needs: &[Vec<usize>]) -> Result<Vec<usize>, usize> {
    #[derive(Clone, Copy)]
    enum State {
        New,
        Open,
        Done,
    }
    let mut states = vec![State::New; needs.len()];
    let mut order = Vec::new();
    for start in 0..needs.len() {
        if matches!(states[start], State::Done) {
            continue;
        }
        states[start] = State::Open;
        let mut path = vec![(start, needs[start].iter())];
        while let Some((current, rest)) = path.last_mut() {
            let Some(&next) = rest.next() else {
                states[*current] = State::Done;
                order.push(*current);
                path.pop();
                continue;
            };
            match states[next] {
                State::New => {
                    states[next] = State::Open;
                    path.push((next, needs[next].iter()));
                }
                State::Open => return Err(next),
                State::Done => {}
            }
        }
    }
    Ok(order)
}
