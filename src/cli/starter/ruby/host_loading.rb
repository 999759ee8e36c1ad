module Fleetcheck
  # Loads the adapter, and with it the submission, in the way that learners run their own code.
  module Loading
    # Learners often leave these in. They are skipped even if installed, so that every computer gives the same grade.
    DEBUGGING_GEMS = %w[pry pry-byebug pry-nav pry-rescue byebug debug debugger simplecov].freeze

    def self.load_adapter(owners)
      folders = [owners.submission, File.join(owners.submission, "lib")]
      $LOAD_PATH.unshift(*folders)
      skip_debugging_gems(folders)
      require owners.adapter_file
      unless Object.const_defined?(:Adapter) && %i[start attack].all? { |name| ::Adapter.method_defined?(name) }
        raise ScriptError, "the adapter must define a class Adapter with start and attack"
      end

      ::Adapter.new
    end

    def self.skip_debugging_gems(folders)
      DEBUGGING_GEMS.each do |name|
        is_learners_file = folders.any? { |folder| File.exist?(File.join(folder, "#{name}.rb")) }
        # Ruby does not look for a file that it believes to be loaded.
        $LOADED_FEATURES << "#{name}.rb" unless is_learners_file
      end
      Binding.define_method(:pry) { nil }
    end
  end
end
