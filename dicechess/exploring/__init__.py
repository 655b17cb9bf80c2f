"""For the explorer: edited boards, derived trees and exact analysis."""
