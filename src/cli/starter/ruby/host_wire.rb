module Fleetcheck
  # Carries requests and replies. The learner's prints go to standard error, and its reads find no input.
  class Wire
    MOST_PRINTED_BYTES = 65_536
    # An array that holds itself would never end, and no reply of the protocol is this deep.
    DEEPEST = 8

    # Returns the bytes that the game has printed during this request.
    def self.printed
      @printed ||= "".b
    end

    # `puts`, `print` and `p` all end in `write`.
    module Remembering
      def write(*texts)
        printed = Wire.printed
        texts.each { |text| printed << text.to_s.b }
        printed.slice!(0...-MOST_PRINTED_BYTES) if printed.size > 2 * MOST_PRINTED_BYTES
        super
      end
    end

    def self.as_utf8(text)
      text.dup.force_encoding(Encoding::UTF_8).scrub
    end

    def initialize
      @requests = $stdin.dup.binmode
      @replies = $stdout.dup.binmode
      @replies.sync = true
      $stdin.reopen(File::NULL)
      $stdout.reopen($stderr)
      $stdout.sync = true
      $stdout.singleton_class.prepend(Remembering)
    end

    def each_request
      @requests.each_line { |line| yield JSON.parse(Wire.as_utf8(line)) }
    end

    def send_reply(reply)
      @replies.write("#{JSON.generate(as_json(reply, 0))}\n")
    end

    private

    def as_json(value, depth)
      return nil if depth > DEEPEST

      case value
      when nil, true, false, Integer then value
      when Float then value.finite? ? value : value.to_s
      when String, Symbol then Wire.as_utf8(value.to_s)
      when Hash then value.to_h { |key, item| [Wire.as_utf8(key.to_s), as_json(item, depth + 1)] }
      when Array then value.map { |item| as_json(item, depth + 1) }
      # A learner's `to_s` may crash, or show an address that differs from run to run.
      else "a #{value.class}"
      end
    end
  end
end
