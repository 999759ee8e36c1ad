module Fleetcheck
  # A backtrace looks the same whether Ruby or the learner raised an ArgumentError. So `raise` is wrapped, and
  # a backtrace that starts in this file comes from a written `raise`. Raising a crash again keeps its first backtrace.
  module Raising
    # Returns the location of the `raise` that made this exception, or nil if Ruby itself made it.
    def self.location_of(error)
      locations = error.backtrace_locations.to_a
      locations.find { |location| location.path != __FILE__ } if locations.first&.path == __FILE__
    end

    # Returns a new module each time, since the methods are private on objects and public on Kernel.
    def self.wrappers(visibility)
      Module.new do
        %i[raise fail].each do |name|
          define_method(name) { |*arguments| super(*arguments) }
          ruby2_keywords(name)
          send(visibility, name)
        end
      end
    end

    Object.prepend(wrappers(:private))
    Kernel.singleton_class.prepend(wrappers(:public))
  end
end
