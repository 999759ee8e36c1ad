# Seeds a Ruby game's randomness, and skips its sleeps. Ruby loads this file as it starts.
module FleetcheckHook
  LONGEST_SKIPPED_SLEEP = 30
  SOURCE = Random.new(ENV.fetch("FLEETCHECK_SEED", "1").to_i)

  def self.next_seed
    SOURCE.rand(1 << 64)
  end

  # A seed that the game chose itself stays as it is.
  module Seeded
    def initialize(seed = FleetcheckHook.next_seed)
      super(seed)
    end
  end

  module Sleepless
    # A game with several threads may sleep to wait for one of them, so its sleeps stay.
    def sleep(*time)
      is_skipped = time[0].is_a?(Numeric) && time[0].between?(0, LONGEST_SKIPPED_SLEEP) && Thread.list.one?
      is_skipped ? time[0].round : super
    end
  end
end

srand(FleetcheckHook.next_seed)
Random.prepend(FleetcheckHook::Seeded)
Object.prepend(FleetcheckHook::Sleepless)
Kernel.singleton_class.prepend(FleetcheckHook::Sleepless)
