module Fleetcheck
  # Says whose code a file or a class is: :learner, :adapter, :host or :library.
  class Owners
    attr_reader :submission, :adapter_file

    def initialize(adapter_file)
      # These are read now, since a game may change folder.
      @submission = Dir.pwd
      @adapter_file = File.exist?(adapter_file) ? File.realpath(adapter_file) : File.expand_path(adapter_file)
      @known = { @adapter_file => :adapter, $PROGRAM_NAME => :host }
    end

    def of_file(file)
      @known[file] ||= look_up(file)
    end

    def of_class(type)
      file = type.name && Object.const_source_location(type.name)&.first
      file ? of_file(file) : :library
    rescue NameError
      :library
    end

    # For a class or a module, this is the owner of the class or module itself.
    def of_object(value)
      of_class(value.is_a?(Module) ? value : value.class)
    end

    def relative(file)
      File.expand_path(file, @submission).delete_prefix("#{@submission}/")
    end

    def without_folders(text)
      # These go by name, since the pattern below would stop at a space in one.
      folders = [@submission, __dir__, File.dirname(@adapter_file)] - ["/"]
      folders.sort_by(&:size).reverse_each { |folder| text = text.gsub("#{folder}/", "").gsub(folder, ".") }
      text.gsub(%r{(?<![^\s'"(=])(?:[A-Za-z]:)?/+(?:[^\s'"/]+/+)+}, "")
    end

    private

    def look_up(file)
      return :library if file.start_with?("<", "(") || file.include?("/gems/")

      path = File.expand_path(file, @submission)
      return @known[path] if @known.key?(path)
      return :host if path.start_with?("#{__dir__}/host.rb", "#{__dir__}/host_")
      return :learner if path.start_with?("#{@submission}/")

      path.start_with?("#{File.dirname(@adapter_file)}/") ? :adapter : :library
    end
  end
end
