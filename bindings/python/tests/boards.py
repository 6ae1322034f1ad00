"""Levels that several tests use."""

from pathlib import Path

FIXTURES = Path(__file__).parents[3] / "fixtures"

CORRIDOR = "#######\n# @$ .#\n#######\n"
CORNERED = "#####\n#$ .#\n# @ #\n#####\n"
# Every kind of square but the bare player, on a board that is not square. It has no solution.
MIXED = "######\n#+$  #\n#*$ .#\n#    #\n######\n"
# Its best solution has 4 pushes in 9 moves.
THREE_BOXES = "#######\n#+ $  #\n#     #\n#* $ .#\n#######\n"
FOUR_BOXES = "######\n#+$ .#\n#*$$.#\n#    #\n######\n"
# No search proves the fewest moves for this in any time that a test could wait.
HARD = """\
####################
#                  #
# $ $ $ $ $ $ $ $  #
#  $ $ $ $ $ $ $ $ #
#        @         #
#  ##  ##  ##  ##  #
#                  #
#  . . . . . . . . #
# . . . . . . . .  #
#                  #
####################
"""
# The goal of either side room shuts the player in, so there is no solution.
# Only a long search shows that.
HOPELESS = """\
##############
#            #
# $ $ $ $ $  #
#     @      #
#  . . . . . #
#            #
## ###### ####
## .##### .###
### ###### ###
##   ####   ##
## $ #### $ ##
##   ####   ##
##############
"""
