require_relative "host_mismatch"
require_relative "host_owners"
require_relative "host_raising"

module Fleetcheck
  # Tells a crash from a deliberate raise, and the adapter's fault from the learner's.
  class Blame
    def initialize(owners)
      @owners = owners
      @mismatch = Mismatch.new(owners)
    end

    # Returns the `error` reply, with whichever of `crash`, `at`, `adapter` and `loading` apply.
    def reply(error, is_loading: false)
      is_loading ||= [LoadError, SyntaxError].include?(error.class)
      is_crash = is_loading || !deliberate?(error)
      mismatch = @mismatch.explain(error) unless deliberate?(error)
      reply = { "error" => mismatch || describe(error), "crash" => is_crash, "loading" => is_loading }
      places = innermost_places(error)
      if places[:learner]
        reply["at"] = is_crash && places[:learner]
      elsif !mismatch && !missing_file?(error, places) && !own_backtrace?(error)
        reply.update("adapter" => true, "at" => places[:adapter] || File.basename(@owners.adapter_file))
      end
      reply.select { |_, value| value }
    end

    # Returns the exception's type and text, without any absolute path.
    def describe(error)
      text = Wire.as_utf8(error.message.to_s).lines.first.to_s.chomp
      # Before Ruby 3.3, these messages hold the whole object, with an address that differs from run to run.
      text = text.sub(/ for #<([\w:]+?)(:0x| ).*/, ' for an instance of \1').gsub(/:0x\h+/, "")
      "#{error.class}: #{@owners.without_folders(text)}"
    rescue StandardError, SystemStackError
      error.class.to_s
    end

    private

    def deliberate?(error)
      return true if error.is_a?(SystemExit) || own_backtrace?(error)
      return false if error.is_a?(SystemStackError)

      location = Raising.location_of(error)
      !location.nil? && %i[learner adapter].include?(@owners.of_file(location.path))
    end

    # `raise ArgumentError, "no", caller` leaves no locations, and hides the line that raised.
    def own_backtrace?(error)
      error.is_a?(StandardError) && error.backtrace_locations.nil?
    end

    # Returns a place such as lib/board.rb:17 for each owner of a line in the backtrace.
    def innermost_places(error)
      lines = error.backtrace.to_a
      # A file with a syntax error never ran, so only the message names it.
      lines = [error.message, *lines] if error.is_a?(SyntaxError)
      places = {}
      lines.each do |text|
        file, line = Wire.as_utf8(text).match(/\A(.+?):(\d+)(?::|\z)/)&.captures
        next if file.nil?

        owner = @owners.of_file(file)
        places[owner] ||= "#{owner == :learner ? @owners.relative(file) : File.basename(file)}:#{line}"
      end
      places
    end

    # An adapter's `require` that fails asks for a file of the learner's, unless it names the adapter's own folder.
    def missing_file?(error, places)
      return false unless error.is_a?(LoadError) && error.path && places[:adapter]

      @owners.of_file(error.path) == :learner
    end
  end
end
