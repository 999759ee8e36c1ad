module Fleetcheck
  # Says, in words for the learner, that a submission lacks a class or a method that the adapter uses.
  class Mismatch
    MOST_LISTED = 4
    WRONG_ARGUMENTS = /\A(wrong number of arguments|missing keyword|unknown keyword)/.freeze

    def initialize(owners)
      @owners = owners
    end

    # Returns nil if the exception has another cause.
    def explain(error)
      locations = error.backtrace_locations.to_a
      return nil if locations.empty?
      return wrong_arguments(error, locations) if error.is_a?(ArgumentError) && error.message.match?(WRONG_ARGUMENTS)
      return nil unless error.is_a?(NameError) && owner(locations.first) == :adapter
      return missing_method(error.receiver, error.name) if error.is_a?(NoMethodError)

      missing_class(error.name) if error.name.to_s.match?(/\A[A-Z]/)
    rescue ArgumentError
      # A NameError that was made by hand has no receiver.
      nil
    end

    private

    def owner(location)
      location && @owners.of_file(location.path)
    end

    def missing_class(name)
      present = Object.constants.select do |constant|
        file = Object.const_source_location(constant)&.first
        file && @owners.of_file(file) == :learner
      end
      "your submission has no class #{name}#{listed(similar(name, present))}"
    end

    def missing_method(receiver, name)
      case @owners.of_object(receiver)
      when :learner then missing_from_learners_class(receiver, name)
      when :library
        return nil if receiver.is_a?(Module) || receiver.instance_of?(Object)

        given = [nil, true, false].include?(receiver) ? receiver.inspect : "a value of the class #{receiver.class}"
        "your code gave #{given} where the assignment asks for an object with the method #{name}"
      end
    end

    def missing_from_learners_class(receiver, name)
      type = receiver.is_a?(Module) ? receiver : receiver.class
      return "your method #{name} in #{type} must be public" if receiver.respond_to?(name, true)

      kind = receiver.is_a?(Module) ? "class method" : "method"
      present = receiver.methods - (receiver.is_a?(Module) ? Class.instance_methods : Object.instance_methods)
      signatures = similar(name, present).map { |other| signature(receiver.method(other)) }
      "your #{type.class.to_s.downcase} #{type} has no #{kind} #{name}#{listed(signatures)}"
    end

    # The backtrace starts at the method that was called, unless Ruby itself wrote that method.
    def wrong_arguments(error, locations)
      called, calling = locations.reject { |location| owner(location) == :library }
      if owner(called) == :learner && owner(calling) == :adapter
        "your method #{called.base_label} does not take the assignment's arguments: #{error.message}"
      elsif owner(called) == :adapter && called.base_label == "initialize"
        "your class has no initialize that takes the assignment's arguments: #{error.message}"
      elsif owner(called) == :adapter && attribute_call?(called, calling)
        "your attr_reader stands where the assignment asks for a method with arguments: #{error.message}"
      end
    end

    # An attr_reader has no frame. A built-in method's frame repeats the caller's line, and any other starts at `def`.
    def attribute_call?(called, calling)
      return false if calling && [calling.path, calling.lineno] == [called.path, called.lineno]

      !File.binread(called.path).lines[called.lineno - 1].match?(/\bdef\b|->|\blambda\b/)
    end

    def signature(method)
      names = method.parameters.map { |kind, name| kind.to_s.start_with?("key") ? "#{name}:" : name }.compact
      names.empty? ? method.name.to_s : "#{method.name}(#{names.join(", ")})"
    end

    def similar(wanted, present)
      found = present.select { |name| similar?(plain(wanted), plain(name)) }
      (found.empty? && present.size <= MOST_LISTED ? present : found).sort.first(MOST_LISTED)
    end

    def plain(name)
      name.to_s.downcase.delete("_?!")
    end

    # Two names are similar if one holds the other, or if they differ only in two neighbouring letters.
    def similar?(one, other)
      return one == other if [one.size, other.size].min < 3

      same = shared_start(one, other) + shared_start(one.reverse, other.reverse)
      one.include?(other) || other.include?(one) || [one.size, other.size].max - same <= 2
    end

    def shared_start(one, other)
      one.chars.zip(other.chars).take_while { |first, second| first == second }.size
    end

    def listed(names)
      names.empty? ? "" : "; it has #{names.join(" and ")}"
    end
  end
end
