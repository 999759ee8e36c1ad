name: The page in its real host
fixture: fleet-6x6
tags: [manual]
manual: >-
  Open the page where learners will meet it. Play the seven actions, and check that the host's
  styles and scripts leave the board, the counters and Reset working.
