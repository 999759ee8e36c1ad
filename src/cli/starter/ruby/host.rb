# Speaks fleetcheck's protocol for adapter.rb, or for the adapter named as its argument.
# Run it in the learner's folder, with Ruby 2.7 or later. There is nothing to edit here or in host_*.rb.

require "json"
require_relative "host_blame"
require_relative "host_calls"
require_relative "host_loading"
require_relative "host_record"
require_relative "host_snapshot"
require_relative "host_tools"
require_relative "host_wire"

module Fleetcheck
  class Host
    def initialize(adapter_file)
      owners = Owners.new(adapter_file)
      @blame = Blame.new(owners)
      @calls = Calls.new(owners)
      @game = nil
      @is_solo = true
      @failure = nil
      @adapter = Loading.load_adapter(owners)
    rescue Exception => e
      @failure = @blame.reply(e, is_loading: true)
    end

    def reply(request)
      return @failure if @failure

      Wire.printed.clear
      @calls.begin_request(is_new_game: request.op == "start")
      reply = answer(request).merge(@calls.made)
      reply["size"] = @adapter.size if request.op == "start" && defines?(:size)
      reply
    end

    private

    def answer(request)
      observed(@calls.record("calls") { perform(request) })
    rescue Tools::Unsupported
      { "unsupported" => true }
    rescue Exception => e
      reply = @blame.reply(e)
      @calls.note_error(e, reply["error"])
      request.op == "start" || reply["crash"] ? reply : observed(reply)
    end

    def perform(request)
      return start(request) if request.op == "start"
      # A game for one has no second player to turn away.
      raise Tools::Unsupported if !defines?(request.op) || (request.by == 2 && @is_solo)

      answer = @adapter.public_send(request.op, @game, request)
      answer.is_a?(Hash) ? answer.transform_keys(&:to_s) : { "result" => answer }
    end

    def start(request)
      rules = defines?(:rules) ? @adapter.rules.map(&:to_s) : ["hunt"]
      raise Tools::Unsupported unless rules.include?(request.rules)

      @is_solo = %w[hunt scored].include?(request.rules)
      @game = @adapter.start(request)
      {}
    end

    def observed(reply)
      seen = defines?(:observe) ? @calls.record("observing_calls") { @adapter.observe(@game) } : {}
      with_copied_state(seen.to_h.transform_keys(&:to_s).merge(reply))
    rescue Exception => e
      thrown = @blame.reply(e)
      return thrown if thrown["adapter"] && thrown["crash"] && !e.is_a?(Tools::Unsupported)

      with_copied_state(reply.merge("note" => "observe threw: #{thrown["error"]}"))
    end

    def with_copied_state(reply)
      reply.key?("state") ? reply.merge("state" => Snapshot.new.copy(reply["state"])) : reply
    rescue StandardError, SystemStackError => e
      reply.merge("state" => nil, "note" => "the state cannot be copied: #{@blame.describe(e)}").compact
    end

    # A learner's top-level `def reset` is a method of every object, but it is no action of the adapter's.
    def defines?(name)
      @adapter.respond_to?(name) && @adapter.method(name).owner != Object
    end
  end

  def self.serve(adapter_file)
    wire = Wire.new
    host = Host.new(adapter_file)
    wire.each_request do |fields|
      wire.send_reply(host.reply(Record.new(fields)).merge("id" => fields["id"]))
    end
    # A plain exit would run the tests of a learner who requires minitest/autorun.
    exit!(0)
  rescue StandardError => e
    # A backtrace would show absolute paths.
    abort(Blame.new(Owners.new(adapter_file)).describe(e))
  end
end

# While ARGV holds a name, a learner's `gets` reads that file.
Fleetcheck.serve(ARGV.shift(ARGV.size).first || File.join(__dir__, "adapter.rb"))
