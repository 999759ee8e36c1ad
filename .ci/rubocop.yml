AllCops:
  TargetRubyVersion: 2.7
  NewCops: disable
  SuggestExtensions: false

Layout/LineLength: {Max: 120}
Style/StringLiterals: {EnforcedStyle: double_quotes}
Style/StringLiteralsInInterpolation: {EnforcedStyle: double_quotes}
Style/FrozenStringLiteralComment: {Enabled: false}
Style/Documentation: {Enabled: false}

# Whatever a learner's code raises is data for the host, even `exit` or a stack overflow.
Lint/RescueException: {Enabled: false}
Lint/InheritException: {Enabled: false}

Metrics/AbcSize: {Max: 30}
Metrics/ClassLength: {Max: 150}
Metrics/CyclomaticComplexity: {Max: 12}
Metrics/MethodLength: {Max: 20}
Metrics/PerceivedComplexity: {Max: 13}
