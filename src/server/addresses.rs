//! What each address is using of the server, so that none can take it all or try every code.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    sync::{Arc, Mutex},
};

use super::limits::{Allowance, CONNECTIONS_OF_AN_ADDRESS, ROOMS_OF_AN_ADDRESS};
use crate::lock::locked;

/// Where a client is, as far as limits go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl From<IpAddr> for Address {
    /// One IPv6 network has 2^64 addresses, which count as one.
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) if !address.is_loopback() => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            other => other,
        })
    }
}

#[derive(Clone, Copy)]
pub enum Use {
    Connection,
    Room,
}

#[derive(Default)]
pub struct Addresses(Mutex<Accounts>);

#[derive(Default)]
struct Accounts {
    uses: HashMap<Address, [usize; 2]>,
    guesses: HashMap<Address, Allowance>,
}

/// One connection or room of an address, which it has until this is dropped.
pub struct Share(Arc<Addresses>, Address, Use);

impl Addresses {
    /// This computer's own programs have no limit but the server's.
    pub fn take_share(self: &Arc<Self>, address: Address, kind: Use) -> Option<Share> {
        let mut accounts = locked(&self.0);
        let count = &mut accounts.uses.entry(address).or_default()[kind as usize];
        let has_room =
            address.0.is_loopback() || *count < [CONNECTIONS_OF_AN_ADDRESS, ROOMS_OF_AN_ADDRESS][kind as usize];
        *count += usize::from(has_room);
        has_room.then(|| Share(self.clone(), address, kind))
    }

    /// Runs a search for a room, unless too many of this address's have found nothing.
    pub fn guess<T>(&self, address: Address, search: impl FnOnce() -> Option<T>) -> Result<Option<T>, String> {
        let guesses = &mut locked(&self.0).guesses;
        if guesses.get(&address).is_some_and(Allowance::is_spent) {
            return Err("too many wrong codes have come from your network; wait a minute, and try again".to_owned());
        }
        let found = search();
        if found.is_none() {
            // Those that are full again are forgotten whenever the table would have to grow.
            if guesses.len() == guesses.capacity() {
                guesses.retain(|_, allowance| !allowance.is_full());
            }
            guesses.entry(address).or_insert_with(Allowance::for_wrong_guesses).spend(1);
        }
        Ok(found)
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let Self(addresses, address, kind) = self;
        let uses = &mut locked(&addresses.0).uses;
        if *uses.entry(*address).and_modify(|counts| counts[*kind as usize] -= 1).or_default() == [0, 0] {
            uses.remove(address);
        }
    }
}
