module Fleetcheck
  # Finds the Ruby code that stands for a value, such as `my_ship` or `my_board.cells["A1"]`.
  class Names
    DEEPEST = 4

    def initialize(owners)
      @owners = owners
      @variables = {}.compare_by_identity
    end

    def initialize_copy(_original)
      @variables = @variables.dup
    end

    def learners_object?(value)
      !value.is_a?(Module) && @owners.of_object(value) == :learner
    end

    # Returns whether the value is, or holds, an object of the learner's that no code can reach yet.
    def needs_variable?(value)
      items = value.is_a?(Hash) ? value.values : [value]
      items = value if value.is_a?(Array)
      items.any? { |item| learners_object?(item) && find(item).nil? }
    end

    def new_variable(value)
      kind = value.class.to_s.split("::").last.gsub(/(?<=[a-z])(?=[A-Z])/, "_").downcase
      others = @variables.keys.count { |other| other.instance_of?(value.class) }
      @variables[value] = others.zero? ? "my_#{kind}" : "#{kind}#{others + 1}"
    end

    # Returns a variable, or the shortest way to the object from a variable, or nil.
    # Ruby reports no call to an attr_reader, so we cannot see how the adapter got there.
    def find(wanted)
      known = @variables.dup
      newest = known.to_a
      DEEPEST.times do
        break if known.key?(wanted)

        newest = newest.flat_map { |value, code| parts_of(value, code) }.reject { |part, _| known.key?(part) }
        newest.each { |part, code| known[part] ||= code }
      end
      known[wanted]
    end

    def code(value, depth = 0)
      return "..." if depth > DEEPEST
      return @variables[value] if @variables.key?(value)
      return find(value) || creation(value, depth) if learners_object?(value)

      case value
      when Array then "[#{codes(value, depth)}]"
      when Hash then "{#{value.map { |key, item| "#{code(key, depth + 1)} => #{code(item, depth + 1)}" }.join(", ")}}"
      else set?(value) ? "Set[#{codes(value, depth)}]" : value.inspect.gsub(/:0x\h+/, "")
      end
    end

    private

    def set?(value)
      defined?(::Set) && value.is_a?(::Set)
    end

    def codes(values, depth)
      values.map { |item| code(item, depth + 1) }.join(", ")
    end

    def creation(value, depth)
      value.is_a?(Struct) ? "#{value.class}.new(#{codes(value.to_a, depth)})" : "#{value.class}.new"
    end

    # Returns each value that this one holds, with the code that reads it.
    def parts_of(value, path)
      return value.each_with_index.map { |item, index| [item, "#{path}[#{index}]"] } if value.is_a?(Array)
      return value.map { |key, item| [item, "#{path}[#{key.inspect}]"] } if value.is_a?(Hash)
      return [] unless learners_object?(value)

      readable = value.instance_variables.select { |name| value.respond_to?(name[1..]) }
      readable.map { |name| [value.instance_variable_get(name), "#{path}.#{name[1..]}"] }
    end
  end
end
