require_relative "host_names"

module Fleetcheck
  # Writes down the adapter's calls to the learner's code, as Ruby that the learner can paste.
  class Calls
    # These fields go into the reply. Each lists calls, with what came of them.
    attr_reader :made

    def initialize(owners)
      @owners = owners
      @is_wanted = ENV.key?("FLEETCHECK_CALLS")
      @names = Names.new(owners)
      @made = {}
      @calls = []
      @depth = 0
    end

    def begin_request(is_new_game:)
      @names = Names.new(@owners) if is_new_game
      @made = {}
    end

    # Runs the block, and lists its calls under this field.
    def record(field, &block)
      return yield unless @is_wanted

      names_before = @names.dup
      @calls = @made[field] = []
      @depth = 0
      TracePoint.new(:call, :return) { |event| notice(event) }.enable(&block)
    ensure
      # The feedback leaves out most observing calls, so no later call may use a variable of theirs.
      @names = names_before if names_before && field == "observing_calls"
    end

    # An exception that the adapter raised after a call came back is not that call's.
    def note_error(error, words)
      is_learners = error.backtrace_locations.to_a.any? { |location| @owners.of_file(location.path) == :learner }
      @calls.last[1] = "# raised #{words}" if is_learners && @calls.any?
    end

    private

    def notice(event)
      return unless @owners.of_file(event.path) == :learner

      if event.event == :call
        @depth += 1
        note_call(event) if @depth == 1
      elsif @depth.positive?
        @depth -= 1
        note_result(event.return_value) if @depth.zero? && event.method_id != :initialize
      end
    end

    def note_call(event)
      arguments = arguments_of(event)
      list = arguments.empty? ? "" : "(#{arguments.join(", ")})"
      code =
        if event.method_id == :initialize
          "#{@names.new_variable(event.self)} = #{event.self.class}.new#{list}"
        elsif event.defined_class == Object
          "#{event.callee_id}#{list}"
        else
          "#{code_of(event.self)}.#{event.callee_id}#{list}"
        end
      @calls << [code, ""]
    end

    def note_result(value)
      if @names.needs_variable?(value)
        @calls.last[0] = "#{@names.new_variable(value)} = #{@calls.last[0]}"
      else
        @calls.last[1] = "# returned #{@names.code(value)}"
      end
    end

    def arguments_of(event)
      event.parameters.flat_map do |kind, name|
        next [] if kind == :block || !name.to_s.match?(/\A[[:word:]]+\z/)

        value = event.binding.local_variable_get(name)
        case kind
        when :rest then value.map { |item| code_of(item) }
        when :keyrest then value.map { |key, item| "#{key}: #{code_of(item)}" }
        when :key, :keyreq then "#{name}: #{code_of(value)}"
        else code_of(value)
        end
      end
    end

    # A Struct, or a class with no `initialize`, is made without any call that we could see.
    def code_of(value)
      if @names.learners_object?(value) && @names.find(value).nil?
        creation = @names.code(value)
        @calls << ["#{@names.new_variable(value)} = #{creation}", ""]
      end
      @names.code(value)
    end
  end
end
