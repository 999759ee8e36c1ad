module Fleetcheck
  # A request, or a part of one. Its fields read as methods or as keys.
  class Record
    OPTIONAL = %w[by hidden house].freeze
    # A bad ship may have no start and direction, or no cells.
    PLACEMENT = %w[cells at orientation].freeze

    def initialize(fields)
      @fields = fields.transform_values { |value| wrap(value) }
    end

    def [](name)
      name = name.to_s
      return @fields[name] if @fields.key?(name) || OPTIONAL.include?(name)
      raise Tools::Unsupported if PLACEMENT.include?(name)

      raise KeyError, "the request has no #{name}; it has #{@fields.keys.join(", ")}"
    end

    def key?(name)
      @fields.key?(name.to_s)
    end

    def method_missing(name, *)
      self[name]
    end

    def respond_to_missing?(name, _include_private)
      key?(name)
    end

    private

    def wrap(value)
      return Record.new(value) if value.is_a?(Hash)

      value.is_a?(Array) ? value.map { |item| wrap(item) } : value
    end
  end
end
